package dev.talus.cli.command;

import dev.talus.Grid;
import dev.talus.World;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.GridOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "create", description = "Makes a level world.")
public final class CreateCommand implements Runnable {
  private enum Preset {
    OPENSIM,
    ACTIVEWORLDS
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "WORLD", description = "A new or empty directory.")
  private Path world;

  @Option(
      names = "--preset",
      paramLabel = "P",
      description = "opensim (with --size) or activeworlds.")
  private @Nullable Preset preset;

  @Mixin private GridOptions options;

  @Option(names = "--fill", paramLabel = "H", description = "Height of the ground.")
  private @Nullable Double fill;

  @Override
  public void run() {
    Grid grid = baseGrid();
    if (options.cell != null) {
      if (options.cell <= 0) {
        throw usage("--cell must be more than 0");
      }
      grid = grid.withStep(Math.copySign(options.cell, grid.stepX()), options.cell);
    }
    if (options.origin != null) {
      grid = grid.withOrigin(options.origin.x(), options.origin.y());
    }
    if (options.fold != null) {
      grid = grid.withFold(options.fold);
    }
    if (fill != null) {
      grid = grid.withDefaultHeight(fill.floatValue());
    }
    World.create(world, grid).close();
  }

  private Grid baseGrid() {
    Arguments.Size size = options.size;
    if (preset == Preset.ACTIVEWORLDS) {
      if (size != null) {
        throw usage("--preset activeworlds has its own size");
      }
      return Grid.activeWorlds();
    }
    if (size == null) {
      throw usage("--size is missing");
    }
    if (preset == null) {
      return Grid.of(size.columns(), size.rows());
    }
    if (size.columns() != size.rows()) {
      throw usage("--preset opensim needs a square --size");
    }
    return Grid.openSim(size.columns());
  }

  private ParameterException usage(String problem) {
    return new ParameterException(spec.commandLine(), problem);
  }
}
