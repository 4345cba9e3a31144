package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "walk")
record WalkCommand(Streams streams) {}
