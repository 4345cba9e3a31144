package dev.talus.cli.command.store;

import dev.talus.World;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
    name = "compact",
    description = "Frees the disk space of old copies of pages, even while others use the world.")
public final class CompactCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  public CompactCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    try (World open = World.open(world)) {
      streams.line(world + ": compacted as revision " + open.compact());
    }
    return ExitCode.OK;
  }
}
