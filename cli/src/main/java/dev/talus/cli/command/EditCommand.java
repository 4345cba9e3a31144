package dev.talus.cli.command;

import dev.talus.Area;
import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.Terrain;
import dev.talus.World;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.BrushOptions;
import dev.talus.cli.option.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "edit",
    description = "Terraforms a circle or a box as one revision, and prints its number.",
    sortOptions = false)
public final class EditCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(
      index = "1",
      paramLabel = "OPERATION",
      description = "raise, lower, flatten, smooth, noise, set, hole, paint, revert or paste.")
  private Operation operation;

  @Option(
      names = "--circle",
      paramLabel = "X,Y,R",
      converter = Arguments.CircleConverter.class,
      description = "Centre and radius.")
  private Arguments.@Nullable Circle circle;

  @Option(names = "--box", paramLabel = "X0,Y0,X1,Y1", description = "Two opposite corners.")
  private Arguments.@Nullable Box box;

  @Mixin private BrushOptions brushOptions;

  @Option(
      names = "--from",
      paramLabel = "WORLD",
      description = "What paste and revert copy from, and limits count from: a backup, say.")
  private @Nullable Path from;

  @Option(
      names = "--at",
      paramLabel = "X,Y",
      description = "Where paste puts the box's south-west sample. Default: where it was.")
  private Arguments.@Nullable Point at;

  public EditCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    checkOptions();
    try (World target = World.open(world);
        World other = from == null ? null : World.openReadOnly(from);
        Snapshot source = other == null ? null : other.snapshot()) {
      streams.line(Long.toString(apply(target, source)));
    }
    return ExitCode.OK;
  }

  /** Returns the revision that the world is then at. */
  private long apply(World target, @Nullable Snapshot source) {
    try {
      // Without another world, limits count from the heights before the stroke.
      return target.edit(edit -> change(edit, source == null ? edit : source));
    } catch (NothingCovered _) {
      try (Snapshot now = target.snapshot()) {
        return now.revision();
      }
    }
  }

  /** Abandons an edit, which would otherwise make a revision even if it changed nothing. */
  private static final class NothingCovered extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private void checkOptions() {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (!operation.takes(option.longestName())) {
        throw usage(option.longestName() + " does not go with " + operation);
      }
    }
    if ((circle == null) == (box == null)) {
      throw usage(
          operation == Operation.PASTE ? "paste needs --box" : "give either --circle or --box");
    }
    if (circle != null && circle.radius() < 0) {
      throw usage("the radius of --circle cannot be negative");
    }
    if (from == null && operation == Operation.REVERT) {
      throw usage("revert needs --from, a backup of the world");
    }
    if (from == null && at == null && operation == Operation.PASTE) {
      throw usage("paste needs --from, --at or both");
    }
  }

  private void change(Edit edit, Terrain source) {
    if (operation == Operation.PASTE) {
      paste(edit, source, Objects.requireNonNull(box));
    } else if (stroke(edit, brushOptions.brush(operation, edit.grid(), source)) == 0) {
      streams.note(
          "nothing changed: the %s covers no %s of the world, which %s"
              .formatted(
                  circle == null ? "box" : "circle",
                  operation.changesCells() ? "cell's centre" : "sample",
                  extent(edit.grid())));
      throw new NothingCovered();
    }
  }

  private long stroke(Edit edit, Brush brush) {
    if (circle != null) {
      return edit.brushCircle(brush, circle.x(), circle.y(), circle.radius());
    }
    Arguments.Box corners = Objects.requireNonNull(box);
    return edit.brushBox(brush, corners.x0(), corners.y0(), corners.x1(), corners.y1());
  }

  private void paste(Edit edit, Terrain source, Arguments.Box corners) {
    Grid here = edit.grid();
    Grid there = source.grid();
    if (Math.abs(here.stepX()) != Math.abs(there.stepX())
        || Math.abs(here.stepY()) != Math.abs(there.stepY())) {
      throw new IllegalArgumentException(
          "paste does not resample: %s %s, and %s %s"
              .formatted(from, extent(there), world, extent(here)));
    }
    Area area = there.area(corners.x0(), corners.y0(), corners.x1(), corners.y1());
    if (area.columns() == 0 || area.rows() == 0) {
      throw new IllegalArgumentException(
          "the box holds no sample of the world to copy from, which " + extent(there));
    }
    double width = (area.columns() - 1) * Math.abs(there.stepX());
    double depth = (area.rows() - 1) * Math.abs(there.stepY());
    double x = at != null ? at.x() : there.x(area.i()) - (there.stepX() < 0 ? width : 0);
    double y = at != null ? at.y() : there.y(area.j()) - (there.stepY() < 0 ? depth : 0);
    Area target = here.area(x, y, x + width, y + depth);
    if (target.columns() != area.columns() || target.rows() != area.rows()) {
      throw new IllegalArgumentException(
          "the copy's corners, %s and %s, must be samples of the world, which %s"
              .formatted(Numbers.point(x, y), Numbers.point(x + width, y + depth), extent(here)));
    }
    edit.paste(source, area, target.i(), target.j());
  }

  private static String extent(Grid grid) {
    return "runs from %s to %s in cells of %s x %s m"
        .formatted(
            Numbers.point(grid.x(grid.firstI()), grid.y(grid.firstJ())),
            Numbers.point(grid.x(grid.lastI()), grid.y(grid.lastJ())),
            Numbers.text(Math.abs(grid.stepX())),
            Numbers.text(Math.abs(grid.stepY())));
  }

  private ParameterException usage(String problem) {
    return new ParameterException(spec.commandLine(), problem);
  }
}
