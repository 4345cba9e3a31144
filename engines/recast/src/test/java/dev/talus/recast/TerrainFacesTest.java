package dev.talus.recast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Box;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TerrainFacesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fold.class)
  void theFacesAreTheSurfaceWhicheverWayTheGridRuns(Fold fold) {
    SplittableRandom random = new SplittableRandom(1);
    float[] heights = new float[12 * 12];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = random.nextFloat(5);
    }
    for (int stepX : new int[] {2, -2}) {
      Grid grid = Grid.of(12, 12).withFirstIndex(-5, -6).withStep(stepX, 1).withFold(fold);
      try (World world =
              World.create(
                  folder.resolve("step" + stepX),
                  grid,
                  edit -> edit.setHeights(-5, -6, 12, 12, heights));
          Snapshot now = world.snapshot()) {
        TerrainFaces terrain = TerrainFaces.read(now, Box.of(-5.5, -3.5, 5.5, 3.5));
        assertThat(terrain.isWhole()).isTrue();
        assertThat(terrain.faces()).hasSize(2 * 6 * 8).allMatch(NavFace::isFloor);
        for (NavFace face : terrain.faces()) {
          double x = (face.corners[0] + face.corners[3] + face.corners[6]) / 3;
          double y = (face.corners[1] + face.corners[4] + face.corners[7]) / 3;
          assertThat(face.plane(x, y)).isFinite().isCloseTo(now.height(x, y), within(1e-4));
        }
        assertThat(TerrainFaces.read(now, Box.of(0, 0, 1, 5.5)).isWhole()).isFalse();
      }
    }
  }

  @Test
  void tooManySamplesAreRefused() {
    try (World world = World.create(folder, Grid.of(2000, 2000).withStep(0.001, 0.001), _ -> {});
        Snapshot now = world.snapshot()) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> TerrainFaces.read(now, Box.of(0, 0, 7, 7)))
          .withMessageContaining("smaller cells");
    }
  }
}
