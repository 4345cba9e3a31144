package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Active Worlds' rule: the fold joins south-east and north-west where X + Z is even. */
@Campaign
class TriangulationTest {
  /** Covers a page and reaches into all its neighbours. */
  private static final int SIDE = 141;

  @Property(seed = "5", tries = 10)
  void everyCellHasActiveWorldsFold(
      @ForAll @IntRange(min = -255, max = 255) int pageX,
      @ForAll @IntRange(min = -255, max = 255) int pageZ,
      @ForAll long seed)
      throws IOException {
    VectorCode.require();
    int firstX = pageX * 128 - 70;
    int firstZ = pageZ * 128 - 70;
    float[] heights = wholeMetres(new Random(seed), 1000);
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path(),
                Grid.activeWorlds(),
                edit -> edit.setHeights(firstX, firstZ, SIDE, SIDE, heights));
        Snapshot now = world.snapshot()) {
      Lattice centres =
          Lattice.of(-10.0 * firstX - 5, 10.0 * firstZ + 5, -10, 10, SIDE - 1, SIDE - 1);
      float[] found = new float[centres.size()];
      now.heights(centres, found);
      float[] expected = new float[found.length];
      for (int z = 0; z < SIDE - 1; z++) {
        for (int x = 0; x < SIDE - 1; x++) {
          int southEast = z * SIDE + x;
          expected[z * (SIDE - 1) + x] =
              Math.floorMod(firstX + x + firstZ + z, 2) == 0
                  ? (heights[southEast] + heights[southEast + SIDE + 1]) / 2
                  : (heights[southEast + 1] + heights[southEast + SIDE]) / 2;
        }
      }
      assertThat(found).isEqualTo(expected);
    }
  }

  @Example
  void aPageHas32768Triangles() throws IOException {
    float[] heights = wholeMetres(new Random(1), 1_000_000);
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path(),
                Grid.activeWorlds(),
                edit -> edit.setHeights(-70, -70, SIDE, SIDE, heights));
        Snapshot now = world.snapshot()) {
      // Heights this wild give each flat piece its own normal. Page (0, 0) is 1280 m square.
      Lattice page = Lattice.of(639.3, -639.1, -2.5, 2.5, 512, 512);
      Answers answers = Answers.batched(now, page);
      Set<List<Float>> planes = new HashSet<>();
      for (int k = 0; k < page.size(); k++) {
        planes.add(List.of(answers.nx[k], answers.ny[k], answers.nz[k]));
      }
      assertThat(planes.size()).isEqualTo(32_768);
    }
  }

  private static float[] wholeMetres(Random random, int bound) {
    float[] heights = new float[SIDE * SIDE];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = random.nextInt(1, bound);
    }
    return heights;
  }
}
