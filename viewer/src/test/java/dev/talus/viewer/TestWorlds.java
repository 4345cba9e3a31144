package dev.talus.viewer;

import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.World;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** The worlds of the browser tests and of the measurement. */
final class TestWorlds {
  /** The height of the level ground. */
  static final float LEVEL = 10;

  /** A name that would run a script if the page took it for markup. */
  static final String MARKUP = "<img src=x onerror=alert(1)>";

  private TestWorlds() {}

  static World create(String kind, Path folder) {
    return switch (kind) {
      case "yard" -> yard(folder, Grid.of(129, 129));
      case "utm" -> yard(folder, Grid.of(129, 129).withOrigin(500_000, 5_300_000));
      case "empty" -> World.create(folder, Grid.openSim(64));
      case "active" -> World.create(folder, Grid.activeWorlds(), TestWorlds::settlements);
      case "small" -> World.create(folder, Grid.of(1025, 1025), TestWorlds::hills);
      case "large" ->
          World.create(
              folder,
              Grid.of(8192, 8192),
              edit -> {
                hills(edit);
                houses(edit, 25_000);
              });
      default -> throw new IllegalArgumentException(kind);
    };
  }

  /**
   * Level ground with a deck (id 1) 4 m above (40, 40), a wall (2) whose west face is at x = 79.5,
   * a step (3) of 0.8 m from (16, 86) to (24, 106), a hole around (40, 100), paint around (60, 20),
   * and a pond around (105, 105).
   */
  private static World yard(Path folder, Grid grid) {
    double x = grid.originX();
    double y = grid.originY();
    return World.create(
        folder,
        grid,
        edit -> {
          edit.fillHeights(0, 0, 129, 129, LEVEL);
          edit.fillHoles(36, 96, 8, 8, true);
          edit.fillMaterials(55, 15, 10, 10, 9);
          edit.brushCircle(Brush.lower(8), x + 105, y + 105, 15);
          edit.place(
              Placement.of(Mesh.box(10, 10, 0.5))
                  .at(x + 40, y + 40, LEVEL + 3.75)
                  .withName(MARKUP));
          edit.place(
              Placement.of(Mesh.box(1, 20, 6)).at(x + 80, y + 64, LEVEL + 3).withName("wall"));
          edit.place(
              Placement.of(Mesh.box(8, 20, 0.8)).at(x + 20, y + 96, LEVEL + 0.4).withName("step"));
          edit.setProperty("water", "6");
          edit.setProperty("note", MARKUP);
        });
  }

  /** A painted hill of 80 m at 1200N 2000W, and a smaller settlement far from it. */
  private static void settlements(Edit edit) {
    edit.brushCircle(Brush.raise(80), -20_000, 12_000, 600);
    edit.brushCircle(Brush.paint(9), -20_000, 12_000, 200);
    edit.brushCircle(Brush.raise(5), 250_000, -250_000, 50);
  }

  private static void hills(Edit edit) {
    double size = edit.grid().columns();
    edit.brushBox(Brush.noise(60, 400, 1), 0, 0, size, size);
    edit.setProperty("water", "-20");
  }

  /** No two have the same mesh. */
  private static void houses(Edit edit, int count) {
    SplittableRandom random = new SplittableRandom(1);
    for (int n = 0; n < count; n++) {
      double x = random.nextDouble(edit.grid().lastI());
      double y = random.nextDouble(edit.grid().lastJ());
      Mesh house =
          Mesh.box(random.nextDouble(6, 12), random.nextDouble(6, 12), random.nextDouble(8, 20));
      edit.place(
          Placement.of(house)
              .at(x, y, edit.ground(Probe.primary(), x, y))
              .withTurn(random.nextDouble(360)));
    }
  }
}
