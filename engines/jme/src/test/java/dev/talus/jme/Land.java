package dev.talus.jme;

import com.jme3.math.Vector3f;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.World;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Grids whose samples 0 to 299 are rough hills with holes, missing data and three materials. */
@SuppressWarnings("ImmutableEnumChecker") // A grid is immutable.
enum Land {
  MAIN(Grid.of(300, 300)),
  ANTI(Grid.of(300, 300).withFold(Fold.ANTI).withClamp(true)),
  CHECKERBOARD(Grid.of(310, 305).withFirstIndex(-3, -4).withFold(Fold.CHECKERBOARD)),
  UTM(Grid.of(300, 300).withOrigin(654_321.37, 5_123_456.81).withStep(1.1, -0.7)),
  ACTIVE_WORLDS(Grid.activeWorlds());

  static final int SIZE = 300;

  final Grid grid;

  Land(Grid grid) {
    this.grid = grid;
  }

  /** Those to test: all in a campaign, and otherwise one that clamps and one that is mirrored. */
  static List<Land> tested() {
    return Boolean.getBoolean("talus.campaign") ? List.of(values()) : List.of(ANTI, UTM);
  }

  World create(Path directory) {
    SplittableRandom random = new SplittableRandom(name().hashCode());
    float[] heights = new float[SIZE * SIZE];
    for (int n = 0; n < heights.length; n++) {
      int i = n % SIZE;
      int j = n / SIZE;
      heights[n] =
          (float) (20 + 6 * Math.sin(i / 17.0) * Math.cos(j / 23.0) + random.nextDouble(0.1));
    }
    return World.create(
        directory,
        grid,
        edit -> {
          edit.setHeights(0, 0, SIZE, SIZE, heights);
          edit.fillHoles(120, 60, 12, 3, true);
          edit.fillHoles(40, 41, 1, 1, true);
          edit.setNoData(58, 122, 9, 9);
          edit.fillMaterials(100, 100, 70, 45, 7);
          edit.fillMaterials(20, 20, 9, 5, 65_535);
        });
  }

  /** With its origin off any sample, and a distance in cells. */
  JmeView view(double cells) {
    return JmeView.within(cells * Math.abs(grid.stepX()))
        .withOrigin(grid.x(50) + 0.25, grid.y(70) - 0.5, 12);
  }

  Vector3f above(int i, int j) {
    return view(0).toJme(grid.x(i), grid.y(j), 40);
  }

  /** A mesh with no symmetry and two materials, modelled away from its origin. */
  static Mesh wedge() {
    return Mesh.of(
        new double[] {1, 2, 0, 5, 2, 0, 1, 5, 0, 2, 3, 2.5},
        new int[] {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3},
        new int[] {4, 2, 4, 2});
  }

  /** One of eight wedges, which have every pattern of signs in their scales. */
  Placement wedge(int n) {
    return Placement.of(wedge())
        .withScale((n & 1) == 0 ? 2 : -2, (n & 2) == 0 ? 1.5 : -1.5, (n & 4) == 0 ? 0.75 : -0.75)
        .withRotation(0.2, -0.1 * n, 0.4, 0.8)
        .at(grid.x(50) + 22 * (n % 3 - 1), grid.y(70) + 22 * Math.floorDiv(n - 3, 3), 45)
        .withName("wedge " + n);
  }
}
