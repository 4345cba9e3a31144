package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "edit")
record EditCommand(Streams streams) {}
