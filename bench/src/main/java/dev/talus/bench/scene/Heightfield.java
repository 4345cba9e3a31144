package dev.talus.bench.scene;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Square terrain, both as an array and as a world, and uniformly random points on it. It has the
 * anti fold, which all the peers can match.
 */
public final class Heightfield {
  public static final int POINTS = 1 << 16;
  public static final int STANDARD_SIZE = 1025;

  /** The file has no units. These give it the cell of three-second SRTM and Mont Blanc's height. */
  private static final float ALPS_CELL = 90;

  private static final double ALPS_METRES_A_LEVEL = 4808.0 / 65535;

  private static final Memo<Integer, Heightfield> NOISE =
      new Memo<>(size -> new Heightfield(size, 1, Noise.terrain(size)));

  /** Samples a side. */
  public final int size;

  /** Metres from one sample to the next. */
  public final float cell;

  public final float[] heights;
  public final float[] xs;
  public final float[] ys;
  public final double[] doubleXs = new double[POINTS];
  public final double[] doubleYs = new double[POINTS];
  public final Snapshot snapshot;

  private Heightfield(int size, float cell, float[] heights) {
    this.size = size;
    this.cell = cell;
    this.heights = heights;
    xs = positions(POINTS, extent(), 1);
    ys = positions(POINTS, extent(), 2);
    Arrays.setAll(doubleXs, k -> xs[k]);
    Arrays.setAll(doubleYs, k -> ys[k]);
    snapshot = World.openReadOnly(worldWith(List.of())).snapshot();
  }

  /** {@link Noise} on 1 m cells. */
  public static Heightfield noise(int size) {
    return NOISE.get(size);
  }

  public static Heightfield standard() {
    return noise(STANDARD_SIZE);
  }

  static Heightfield level(int size) {
    return new Heightfield(size, 1, new float[size * size]);
  }

  static Heightfield alps() {
    Path directory = TemporaryWorlds.directory();
    try {
      TerrainFiles.importWorld(
          Fixture.ALPS.path(),
          directory,
          ImportOptions.defaults().withCell(ALPS_CELL).withScale(ALPS_METRES_A_LEVEL));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      int size = now.grid().columns();
      float[] heights = new float[size * size];
      now.getHeights(0, 0, size, size, heights);
      return new Heightfield(size, ALPS_CELL, heights);
    }
  }

  /** Uniformly random coordinates from 0 to below an extent. */
  public static float[] positions(int count, float extent, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[] positions = new float[count];
    for (int k = 0; k < count; k++) {
      positions[k] = random.nextFloat(extent);
    }
    return positions;
  }

  /** Metres a side. */
  public float extent() {
    return cell * (size - 1);
  }

  /** Makes a world of this terrain with some meshes on it. */
  public Path worldWith(List<Placement> placements) {
    return TemporaryWorlds.create(
        Grid.of(size, size).withStep(cell, cell).withFold(Fold.ANTI),
        edit -> {
          edit.setHeights(0, 0, size, size, heights);
          placements.forEach(edit::place);
        });
  }

  /** Fails unless some heights at the points are within a thousandth of a cell of Talus's. */
  public void requireAgreement(String who, float[] answers) {
    requireAgreement(who, answers, _ -> true);
  }

  public void requireAgreement(String who, float[] answers, IntPredicate comparable) {
    for (int k = 0; k < POINTS; k++) {
      float ours = snapshot.height(xs[k], ys[k]);
      if (comparable.test(k) && !(Math.abs(answers[k] - ours) <= 1e-3 * cell)) {
        throw new IllegalStateException(
            "%s says %s at (%s, %s), and Talus %s".formatted(who, answers[k], xs[k], ys[k], ours));
      }
    }
  }
}
