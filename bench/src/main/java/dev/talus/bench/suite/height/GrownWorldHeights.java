package dev.talus.bench.suite.height;

import dev.talus.Brush;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.TemporaryWorlds;
import dev.talus.bench.suite.QueryBenchmark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Scattered heights on the standard terrain, once edits have spread its pages over three files. */
public class GrownWorldHeights extends QueryBenchmark {
  private static final int FILES = 3;
  private static final Heightfield TERRAIN = Heightfield.standard();
  private static final Snapshot GROWN = grow(TERRAIN.worldWith(List.of()));

  private static Snapshot grow(Path directory) {
    try (World world = World.open(directory)) {
      // While they are open, each edit needs a new copy of its page.
      List<Snapshot> pins = new ArrayList<>();
      for (int k = 0; TemporaryWorlds.pageFiles(directory) < FILES || k % 50 != 0; k++) {
        pins.add(world.snapshot());
        float x = TERRAIN.xs[k];
        float y = TERRAIN.ys[k];
        world.edit(edit -> edit.brushCircle(Brush.lower(0.5), x, y, 3));
      }
      pins.forEach(Snapshot::close);
    }
    return World.openReadOnly(directory).snapshot();
  }

  @Benchmark
  public float[] talus() {
    GROWN.heights(TERRAIN.xs, TERRAIN.ys, out);
    return out;
  }
}
