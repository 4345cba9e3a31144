package dev.talus.cli.command.town;

import dev.talus.World;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "remove", description = "Takes placements out of a world: all of them, or none.")
public final class RemoveCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "ID",
      description = "As place printed it and info lists it.")
  private List<Long> ids;

  @Override
  public Integer call() {
    try (World open = World.open(world)) {
      open.edit(edit -> ids.stream().distinct().forEach(edit::remove));
    }
    return ExitCode.OK;
  }
}
