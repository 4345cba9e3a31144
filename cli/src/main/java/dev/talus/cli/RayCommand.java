package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "ray")
record RayCommand(Streams streams) {}
