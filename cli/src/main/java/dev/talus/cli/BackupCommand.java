package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "backup")
record BackupCommand(Streams streams) {}
