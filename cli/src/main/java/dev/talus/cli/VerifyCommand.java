package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "verify")
record VerifyCommand(Streams streams) {}
