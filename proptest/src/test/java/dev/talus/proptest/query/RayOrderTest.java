package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.World;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * A batch whose rays mostly end on the town searches the town first, and a single ray the terrain.
 * Both give the same bits.
 */
class RayOrderTest extends Stage {
  private static final int RAYS = 20_000;

  private final Random random = new Random(1);

  @Test
  void onRoughGroundAmongSunkenCrates() {
    Grid grid = Grid.of(61, 61).withClamp(true);
    assertBatchAsSingles(withCrates(terrain(grid, (_, _) -> 10 + random.nextDouble(2))));
  }

  @Test
  void whereTheGroundIsLevelWithSomeLids() {
    assertBatchAsSingles(withCrates(terrain(Grid.of(61, 61), (_, _) -> 11)));
  }

  /** One lid in five is at 11 m, and the others at 12 m. */
  private Snapshot withCrates(World world) {
    Placement crate = Placement.of(Mesh.box(5.5, 5.5, 2));
    return after(
        world,
        edit -> {
          for (int n = 0; n < 100; n++) {
            edit.place(crate.at(3 + n % 10 * 6, 3 + n / 10 * 6, n % 5 == 0 ? 10 : 11));
          }
        });
  }

  private void assertBatchAsSingles(Snapshot now) {
    float[][] from = new float[3][RAYS];
    float[][] way = new float[3][RAYS];
    for (int k = 0; k < RAYS; k++) {
      boolean onGround = k % 16 == 0;
      boolean upright = k % 7 == 0;
      from[0][k] = random.nextFloat(5, 55);
      from[1][k] = random.nextFloat(5, 55);
      from[2][k] = onGround ? now.height(from[0][k], from[1][k]) : random.nextInt(12, 17);
      way[0][k] = upright ? 0 : random.nextFloat(-2, 2);
      way[1][k] = upright ? 0 : random.nextFloat(-2, 2);
      way[2][k] = onGround ? random.nextFloat(-1, 2) : -1;
    }
    float[] distances = new float[RAYS];
    long[] placements = new long[RAYS];
    now.cast(
        Rays.of(from[0], from[1], from[2], way[0], way[1], way[2]).withRange(99),
        Rays.Hits.of(distances).withPlacements(placements));

    Hit hit = new Hit();
    float[] singleDistances = new float[RAYS];
    long[] singlePlacements = new long[RAYS];
    int onTown = 0;
    for (int k = 0; k < RAYS; k++) {
      now.cast(from[0][k], from[1][k], from[2][k], way[0][k], way[1][k], way[2][k], 99, hit);
      singleDistances[k] = hit.distance();
      singlePlacements[k] = hit.placement();
      onTown += hit.placement() == Placement.NONE ? 0 : 1;
    }
    assertThat(onTown).isBetween(RAYS * 6 / 10, RAYS * 9 / 10);
    assertThat(distances).isEqualTo(singleDistances);
    assertThat(placements).isEqualTo(singlePlacements);
  }
}
