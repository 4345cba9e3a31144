package dev.talus.cli.command.store;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Copies the newest revision to a new world, even while others edit.")
public final class BackupCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "COPY", description = "A new or empty directory.")
  private Path copy;

  public BackupCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      streams.line(copy + ": revision " + now.backup(copy).revision() + " of " + world);
    }
    return ExitCode.OK;
  }
}
