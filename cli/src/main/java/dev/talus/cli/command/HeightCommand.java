package dev.talus.cli.command;

import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.ProbeOptions;
import dev.talus.cli.table.Layout;
import dev.talus.cli.table.QueryInputs;
import dev.talus.cli.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "height",
    description = "Adds the ground's height to rows of x,y or x,y,z. No ground is NaN.")
public final class HeightCommand implements Callable<Integer> {
  private static final List<String> LAND_OPTIONS = List.of("--land", "--encoding");

  private final Streams streams;

  @Spec private CommandSpec spec;

  @Mixin private QueryInputs inputs;

  @Mixin private ProbeOptions probeOptions;

  @Option(names = "--normals", description = "Also adds nx, ny and nz.")
  private boolean normals;

  @Option(
      names = "--land",
      paramLabel = "R",
      description = "Instead of a probe: the highest terrain within this radius.")
  private @Nullable Double landRadius;

  public HeightCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    try (World open = inputs.openWorld();
        Snapshot now = open.snapshot()) {
      if (landRadius == null) {
        probe(now, probeOptions.adjust(now.defaultProbe()));
      } else {
        land(now, landRadius);
      }
    }
    return ExitCode.OK;
  }

  private void probe(Snapshot now, Probe probe) throws IOException {
    List<String> names = normals ? List.of("height", "nx", "ny", "nz") : List.of("height");
    float[][] answers = new float[names.size()][Table.BATCH];
    Footing levels = Footing.of(answers[0]);
    Footing footing = normals ? levels.withNormals(answers[1], answers[2], answers[3]) : levels;
    float[] zs = probe.mode() == Probe.Mode.NEAR ? new float[Table.BATCH] : null;
    Table.answer(
        streams,
        inputs,
        Layout.points(zs != null),
        (columns, count) -> {
          if (zs != null) {
            Table.narrow(columns[2], zs, count);
          }
          now.ground(probe, columns[0], columns[1], zs, footing, 0, count);
        },
        IntStream.range(0, names.size())
            .mapToObj(n -> Table.Added.of(names.get(n), answers[n]))
            .toList());
  }

  private void land(Snapshot now, double radius) throws IOException {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (!LAND_OPTIONS.contains(option.longestName())) {
        throw new ParameterException(
            spec.commandLine(), option.longestName() + " does not go with --land");
      }
    }
    try {
      // Has the radius checked before anything is read or printed.
      now.land(new double[0], new double[0], radius, new float[0]);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
    float[] heights = new float[Table.BATCH];
    Table.answer(
        streams,
        inputs,
        Layout.points(false),
        (columns, count) -> now.land(columns[0], columns[1], radius, heights, 0, count),
        List.of(Table.Added.of("height", heights)));
  }
}
