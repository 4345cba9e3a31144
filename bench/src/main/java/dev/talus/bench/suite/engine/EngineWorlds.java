package dev.talus.bench.suite.engine;

import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Noise;
import dev.talus.bench.scene.TemporaryWorlds;

/**
 * The worlds that the adapters follow. They share one of 8192², which is the standard terrain with
 * two parts set in, so that craters can fall on like ground in a small world and the large one.
 * Each benchmark must therefore catch up in its set-up.
 */
final class EngineWorlds {
  static final int SMALL = 256;
  static final int LARGE = 8192;

  /** The metres from (0, 0) along x and y in which the large world has gentle hills. */
  static final int HILLS = 1024;

  private enum Kind {
    ROUGH,
    CHECKERBOARD,
    GENTLE,
    SHARED
  }

  private static final Memo<Kind, World> WORLDS = new Memo<>(EngineWorlds::create);

  private EngineWorlds() {}

  /** The standard terrain. Only a small world may have the checkerboard fold. */
  static World rough(int size, Fold fold) {
    return WORLDS.get(
        size == LARGE ? Kind.SHARED : fold == Fold.CHECKERBOARD ? Kind.CHECKERBOARD : Kind.ROUGH);
  }

  /** Along x and y, the middle of the part that is like the small rough world. */
  static int middle(int size) {
    return (size == LARGE ? LARGE / 2 : 0) + SMALL / 2;
  }

  /** A world that can be walked on, as far as {@link #HILLS}. */
  static World gentle(int size) {
    return WORLDS.get(size == LARGE ? Kind.SHARED : Kind.GENTLE);
  }

  private static World create(Kind kind) {
    int size = kind == Kind.SHARED ? LARGE : SMALL;
    Grid grid =
        Grid.of(size, size).withFold(kind == Kind.CHECKERBOARD ? Fold.CHECKERBOARD : Fold.MAIN);
    return World.open(TemporaryWorlds.create(grid, edit -> shape(edit, kind, size)));
  }

  private static void shape(Edit edit, Kind kind, int size) {
    edit.setHeights(0, 0, size, size, Noise.terrain(size));
    if (kind == Kind.SHARED) {
      edit.setHeights(LARGE / 2, LARGE / 2, SMALL, SMALL, Noise.terrain(SMALL));
    }
    if (kind == Kind.SHARED || kind == Kind.GENTLE) {
      // The last tiles of a navigation mesh reach past its region.
      int side = Math.min(size, HILLS + 32);
      edit.fillHeights(0, 0, side, side, 0);
      edit.brushBox(Brush.noise(10, 200, 1), 0, 0, side, side);
    }
  }
}
