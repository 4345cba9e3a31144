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
    name = "verify",
    description = "Checks every checksum of a world, even while others edit it.")
public final class VerifyCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  public VerifyCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    try (World open = World.openReadOnly(world)) {
      streams.line(world + ": revision " + open.verify() + " is whole");
    }
    return ExitCode.OK;
  }
}
