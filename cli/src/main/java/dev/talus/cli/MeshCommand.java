package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "mesh")
record MeshCommand(Streams streams) {}
