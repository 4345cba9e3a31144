package dev.talus.cli.demo;

import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import java.util.Arrays;
import java.util.List;

/** The demo's terrain: a ridged island with bays, and a plateau for the town. */
final class Island {
  static final int SIZE = 1025;
  static final Grid GRID = Grid.of(SIZE, SIZE).withFold(Fold.CHECKERBOARD);

  /** The names of the materials. */
  static final List<String> COVERS = List.of("sea bed", "sand", "grass", "rock");

  /** The height at which each cover gives way to the next. */
  private static final float[] COVER_TOPS = {0, 4, 70};

  private static final float SEA_BED = -40;

  private Island() {}

  static void build(Edit edit) {
    Hills hills = new Hills(5);
    float[] heights = new float[SIZE];
    int[] materials = new int[SIZE - 1];
    for (int j = 0; j < SIZE; j++) {
      for (int i = 0; i < SIZE; i++) {
        heights[i] = (float) height(hills, i, j);
      }
      edit.setHeights(0, j, SIZE, 1, heights);
      if (j < SIZE - 1) {
        Arrays.setAll(materials, i -> cover(heights[i]));
        edit.setMaterials(0, j, materials.length, 1, materials);
      }
    }
    edit.setProperty("water", "0");
  }

  private static double height(Hills hills, double x, double y) {
    // Above 0 is land. Round masses give the plan, and the noise gives capes, bays and islets.
    double plan =
        mass(x, y, 410, 620, 300)
            + 0.8 * mass(x, y, 630, 310, 180)
            + 0.7 * mass(x, y, 740, 750, 150)
            + 0.6 * mass(x, y, 220, 290, 120)
            + 0.55 * mass(x, y, 880, 150, 70)
            + 0.5 * mass(x, y, 900, 480, 60);
    double inland =
        plan + 0.3 * Hills.ease(-0.1, 0.35, plan) * hills.rolling(x / 140, y / 140, 5) - 0.4;
    if (inland < 0) {
      return SEA_BED * inland / -0.4;
    }
    double bend = 0.1 * hills.rolling(x / 90 + 40, y / 90, 2);
    double ridges = hills.ridges(x / 190 + bend + 20, y / 190 - bend, 6);
    double upland = Hills.ease(0.4, 1.9, plan + inland) * Hills.ease(0, 0.2, inland);
    double natural = 45 * inland + 130 * upland * ridges;
    double fromTown = distance(x, y, DemoTown.CENTRE_X, DemoTown.CENTRE_Y);
    double plateau = Hills.ease(DemoTown.RADIUS + 110, DemoTown.RADIUS, fromTown + 150 * bend);
    return natural + (DemoTown.LEVEL - natural) * plateau * Hills.ease(0, 0.25, inland);
  }

  /** 1 at a centre, and about a third at a radius from it. */
  private static double mass(double x, double y, double centreX, double centreY, double radius) {
    return Hills.ease(1.6 * radius, 0, distance(x, y, centreX, centreY));
  }

  private static double distance(double x, double y, double otherX, double otherY) {
    return Math.sqrt((x - otherX) * (x - otherX) + (y - otherY) * (y - otherY));
  }

  private static int cover(float height) {
    int cover = 0;
    while (cover < COVER_TOPS.length && height >= COVER_TOPS[cover]) {
      cover++;
    }
    return cover;
  }
}
