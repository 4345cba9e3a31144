package dev.talus.cli.command;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.WalkerOptions;
import dev.talus.cli.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "walk",
    description = "Walks a body from point to point, and prints its path and what stopped it.",
    sortOptions = false)
public final class WalkCommand implements Callable<Integer> {
  private static final double SHORTEST_STRIDE = 0.001;
  private static final long MAX_STRIDES = 10_000_000;

  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Option(
      names = "--from",
      paramLabel = "X,Y[,Z]",
      required = true,
      converter = Arguments.OptionalZ.class,
      description = "The start. Z picks a storey. Default: the lowest with headroom.")
  private Arguments.Position from = new Arguments.Position(0, 0, 0);

  @Option(
      names = "--to",
      paramLabel = "X,Y",
      required = true,
      description = "Where to walk. Repeat it for a route.")
  private List<Arguments.Point> goals = new ArrayList<>();

  @Option(names = "--every", paramLabel = "M", description = "Metres between rows. Default: 1.")
  private Double stride = 1.0;

  @Mixin private WalkerOptions walkerOptions;

  public WalkCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Walker walker = walkerOptions.walker();
    checkLength();
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      Arguments.Position start = start(now, walker);
      CsvWriter out = Table.writer(streams);
      Route route = new Route(now, walker, start, out);
      for (Arguments.Point goal : goals) {
        if (!route.walkTo(goal, stride)) {
          out.flush();
          streams.note(route.shortfall(goal));
          break;
        }
      }
      out.flush();
    }
    return ExitCode.OK;
  }

  private void checkLength() {
    if (stride < SHORTEST_STRIDE) {
      throw new ParameterException(
          spec.commandLine(), "--every must be at least " + SHORTEST_STRIDE);
    }
    double metres = 0;
    Arguments.Point last = new Arguments.Point(from.x(), from.y());
    for (Arguments.Point goal : goals) {
      metres += Math.hypot(goal.x() - last.x(), goal.y() - last.y());
      last = goal;
    }
    if (!(metres / stride <= MAX_STRIDES)) {
      throw new ParameterException(
          spec.commandLine(),
          "the path would have more than " + MAX_STRIDES + " rows: raise --every");
    }
  }

  private Arguments.Position start(Snapshot now, Walker walker) {
    Probe probe =
        Double.isNaN(from.z())
            ? Probe.collisionUp().withHeadroom(walker.height())
            : Probe.near().withStep(Math.min(walker.step(), walker.height()));
    float z = now.ground(probe.withLayers(walker.layers()), from.x(), from.y(), from.z());
    if (Float.isNaN(z)) {
      throw new IllegalArgumentException(
          "there is no ground to start from at " + Numbers.point(from.x(), from.y()));
    }
    return new Arguments.Position(from.x(), from.y(), z);
  }
}
