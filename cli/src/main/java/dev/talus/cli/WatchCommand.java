package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "watch")
record WatchCommand(Streams streams) {}
