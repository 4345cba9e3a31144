package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "sql")
record SqlCommand(Streams streams) {}
