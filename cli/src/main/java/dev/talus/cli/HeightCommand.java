package dev.talus.cli;

import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "height",
    description = "Adds the ground's height to rows of x,y or x,y,z. No ground is NaN.")
final class HeightCommand implements Callable<Integer> {
  private final Streams streams;

  @Mixin private QueryInputs inputs;

  @Mixin private ProbeOptions probeOptions;

  @Option(names = "--normals", description = "Also adds nx, ny and nz.")
  private boolean normals;

  HeightCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    List<String> names = normals ? List.of("height", "nx", "ny", "nz") : List.of("height");
    float[][] answers = new float[names.size()][Table.BATCH];
    Footing levels = Footing.of(answers[0]);
    Footing footing = normals ? levels.withNormals(answers[1], answers[2], answers[3]) : levels;
    try (World open = inputs.openWorld();
        Snapshot now = open.snapshot()) {
      Probe probe = probeOptions.adjust(now.defaultProbe());
      float[] zs = probe.mode() == Probe.Mode.NEAR ? new float[Table.BATCH] : null;
      Table.answer(
          streams,
          inputs,
          Layout.points(zs != null),
          (columns, count) -> {
            for (int k = 0; zs != null && k < count; k++) {
              zs[k] = (float) columns[2][k];
            }
            now.ground(probe, columns[0], columns[1], zs, footing, 0, count);
          },
          IntStream.range(0, names.size())
              .mapToObj(n -> Table.Added.of(names.get(n), answers[n]))
              .toList());
    }
    return ExitCode.OK;
  }
}
