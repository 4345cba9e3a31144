package dev.talus.cli.command.town;

import dev.talus.Edit;
import dev.talus.Placement;
import dev.talus.World;
import dev.talus.cli.option.PlacementOptions;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "move", description = "Changes a placement. What is left out stays as it is.")
public final class MoveCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "As place printed it and info lists it.")
  private long id;

  @Mixin private PlacementOptions options;

  @Override
  public Integer call() {
    if (options.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "say what to change, as with --at X,Y,Z");
    }
    options.check();
    try (World open = World.open(world)) {
      open.edit(this::move);
    }
    return ExitCode.OK;
  }

  private void move(Edit edit) {
    Placement placement =
        edit.placement(id)
            .orElseThrow(() -> new IllegalArgumentException("there is no placement " + id));
    // On no layer, it is not the ground that --on finds.
    edit.move(id, placement.withLayers(0));
    edit.move(id, options.adjust(placement, edit));
  }
}
