package dev.talus.bench;

import dev.talus.Editor;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * The standard scene: {@link Noise} on 1 m cells, and uniformly random points. It has the anti
 * fold, as jMonkeyEngine does.
 */
final class Scene {
  static final int POINTS = 1 << 16;

  private static final Map<Integer, Scene> MADE = new HashMap<>();

  final int size;
  final float[] heights;
  final float[] xs = new float[POINTS];
  final float[] ys = new float[POINTS];
  final double[] wideXs = new double[POINTS];
  final double[] wideYs = new double[POINTS];
  final Snapshot snapshot;

  private Scene(int size) {
    this.size = size;
    heights = Noise.terrain(size);
    SplittableRandom random = new SplittableRandom(1);
    for (int k = 0; k < POINTS; k++) {
      xs[k] = random.nextFloat(size - 1f);
      ys[k] = random.nextFloat(size - 1f);
      wideXs[k] = xs[k];
      wideYs[k] = ys[k];
    }
    snapshot = World.openReadOnly(worldWith(_ -> {})).snapshot();
  }

  /** Made once, since every benchmark is set up again in every round. */
  static synchronized Scene of(int size) {
    return MADE.computeIfAbsent(size, Scene::new);
  }

  /** Makes a world with this terrain, and whatever the editor adds. */
  Path worldWith(Editor<RuntimeException> editor) {
    return TemporaryWorlds.create(
        Grid.of(size, size).withFold(Fold.ANTI),
        edit -> {
          edit.setHeights(0, 0, size, size, heights);
          editor.apply(edit);
        });
  }

  /** Fails unless some answers for the scene's points are within a millimetre of Talus's. */
  void requireAgreement(String who, float[] answers) {
    requireAgreement(who, answers, _ -> true);
  }

  void requireAgreement(String who, float[] answers, IntPredicate comparable) {
    for (int k = 0; k < POINTS; k++) {
      float ours = snapshot.height(xs[k], ys[k]);
      if (comparable.test(k) && !(Math.abs(answers[k] - ours) <= 1e-3)) {
        throw new IllegalStateException(
            "%s says %s at (%s, %s), and Talus %s".formatted(who, answers[k], xs[k], ys[k], ours));
      }
    }
  }
}
