package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "compact")
record CompactCommand(Streams streams) {}
