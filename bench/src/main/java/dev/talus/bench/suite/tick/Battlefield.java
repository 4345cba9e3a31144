package dev.talus.bench.suite.tick;

import dev.talus.Brush;
import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.World;
import dev.talus.bench.scene.Noise;
import dev.talus.bench.scene.TemporaryWorlds;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** A world of {@link Noise} in which craters appear at random. */
final class Battlefield {
  static final int SIZE = 2049;

  private static final Brush DIG = Brush.lower(0.5);
  private static final double RADIUS = 3;

  final Path directory;
  final World world;
  private final SplittableRandom random = new SplittableRandom(1);

  Battlefield() {
    directory =
        TemporaryWorlds.create(
            Grid.of(SIZE, SIZE), edit -> edit.setHeights(0, 0, SIZE, SIZE, Noise.terrain(SIZE)));
    world = World.open(directory);
  }

  static Editor<RuntimeException> crater(double x, double y) {
    return edit -> edit.brushCircle(DIG, x, y, RADIUS);
  }

  Editor<RuntimeException> crater() {
    return crater(random.nextDouble(SIZE - 1), random.nextDouble(SIZE - 1));
  }
}
