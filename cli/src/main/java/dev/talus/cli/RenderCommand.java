package dev.talus.cli;

import picocli.CommandLine.Command;

@Command(name = "render")
record RenderCommand(Streams streams) {}
