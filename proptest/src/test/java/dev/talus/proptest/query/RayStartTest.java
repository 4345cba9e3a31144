package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.query.Soup.Vec;
import dev.talus.proptest.support.Buildings;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Rays that start on a surface, and rays at the rim of a grid that clamps. */
class RayStartTest extends Stage {
  private final Hit hit = new Hit();

  private float cast(Snapshot now, Vec from, Vec way, double range) {
    now.cast(from.x(), from.y(), from.z(), way.x(), way.y(), way.z(), range, hit);
    return hit.distance();
  }

  private World rough(Grid grid) {
    Random random = new Random(1);
    return terrain(grid, (i, j) -> 900 + 9 * Math.sin(i * 0.1 + j * 0.2) + random.nextDouble());
  }

  private void assertRestsOn(Snapshot now, double x, double y, double floor) {
    for (double gap : new double[] {0, 9e-4, -9e-4}) {
      Vec from = new Vec(x, y, floor + gap);
      for (double dz : new double[] {1, 1e-4, 0, -1e-7}) {
        assertThat(cast(now, from, new Vec(1, 0, dz), 99)).isNaN();
      }
      assertThat(cast(now, from, new Vec(0, 0, 1), 99)).isNaN();
      for (Vec down : new Vec[] {new Vec(0, 0, -1), new Vec(1, 0, -1e-4)}) {
        assertThat(cast(now, from, down, 99)).isZero();
        assertThat(hit.normalZ()).isEqualTo(1);
      }
    }
    assertThat(cast(now, new Vec(x, y, floor - 0.002), new Vec(0, 0, 1), 99)).isEqualTo(0.002f);
  }

  @Test
  void aRayOnLevelGroundHitsItOnlyGoingDown() {
    Snapshot now = world(Grid.openSim(256).withDefaultHeight(20), _ -> {}).snapshot();
    assertRestsOn(now, 10, 10, 20);
    assertRestsOn(now, 200.3, 255.5, 20);
    assertRestsOn(now, 255.5, 100, 20);
  }

  @Test
  void likewiseOnCratesSideBySideAndOnAFloorWithTwoSides() {
    Placement box = Placement.of(Mesh.box(2, 2, 2));
    Buildings sheet = new Buildings().floor(20, 0, 30, 9, 5).floor(30, 0, 20, 9, 5);
    World world = world(Grid.of(9, 9), edit -> edit.place(sheet.placed()));
    world.edit(edit -> edit.place(box.at(1, 1, 1)));
    Snapshot now = after(world, edit -> edit.place(box.at(3, 1, 1)));
    assertRestsOn(now, 1, 1, 2);
    assertRestsOn(now, 22, 3, 5);
  }

  @Test
  void raysFromRoughGroundLeaveAlongItsNormalAndHitAgainstIt() {
    Snapshot now = rough(Grid.of(200, 200).withClamp(true)).snapshot();
    Random random = new Random(2);
    float[] n = new float[3];
    for (int k = 0; k < 10_000; k++) {
      double x = random.nextDouble(200);
      double y = random.nextDouble(200);
      now.normal(x, y, n);
      Vec from = new Vec(x, y, now.height(x, y));
      Vec normal = new Vec(n[0], n[1], n[2]);
      assertThat(cast(now, from, normal.times(-1), 99)).isZero();
      cast(now, from, normal, 99);
      assertThat(hit.found() && (hit.backFace() || faceNormal().equals(normal))).isFalse();
    }
  }

  private Vec faceNormal() {
    return new Vec(hit.normalX(), hit.normalY(), hit.normalZ());
  }

  @Test
  void aRicochetNeverHitsItsOwnSurface() {
    Random random = new Random(3);
    Grid grid = Grid.of(60, 60).withOrigin(388_096, 3_948_992);
    Placement crate = Placement.of(Mesh.box(5, 4, 3));
    World world = rough(grid);
    Snapshot now =
        after(
            world,
            edit -> {
              for (int n = 0; n < 36; n++) {
                edit.place(
                    crate
                        .at(grid.x(5 + n % 6 * 10), grid.y(5 + n / 6 * 10), 915)
                        .withRotation(n % 2, n % 3, n % 5, 1));
              }
            });
    int bounces = 0;
    for (int k = 0; k < 10_000; k++) {
      Vec from = new Vec(grid.x(30), grid.y(30), 925);
      Vec way = new Vec(random.nextDouble(-1, 1), random.nextDouble(-1, 1), -1);
      for (int leg = 0; leg < 4 && cast(now, from, way, 99) >= 0; leg++, bounces++) {
        assertThat(hit.backFace()).isFalse();
        assertThat(faceNormal().dot(way)).isNegative();
        assertThat(hit.distance()).isPositive();
        from = new Vec(hit.x(), hit.y(), hit.z());
        way = way.minus(faceNormal().times(2 * way.dot(faceNormal())));
      }
    }
    assertThat(bounces).isGreaterThan(12_000);
  }

  @Test
  void aRegionIsSolidToItsLastMetre() {
    Snapshot now = rough(Grid.openSim(256)).snapshot();
    for (double[] at : new double[][] {{255.5, 100.3}, {7.2, 255.9}, {255.7, 255.2}}) {
      Vec ground = new Vec(at[0], at[1], now.height(at[0], at[1]));
      assertThat(now.cast(at[0], at[1], 1000, 0, 0, -1, 999))
          .isEqualTo((float) (1000 - ground.z()));
      for (Vec back : new Vec[] {new Vec(3, 0, 40), new Vec(0, -3, 40), new Vec(-2, 2, 40)}) {
        Vec from = ground.plus(back);
        assertThat((double) cast(now, from, back.times(-1), 99))
            .isFinite()
            .isCloseTo(back.length(), within(1e-3));
        assertThat(hit.material()).isZero();
        Vec to = ground.minus(back);
        assertThat(now.blocked(from.x(), from.y(), from.z(), to.x(), to.y(), to.z())).isTrue();
      }
      assertThat(now.sweep(Shape.sphere(0.05), at[0], at[1], 1000, 0, 0, -1, 999, hit)).isTrue();
    }
    assertThat(now.cast(256.01, 100, 1000, 0, 0, -1, 999)).isNaN();
    assertThat(now.cast(-0.01, 100, 1000, 0, 0, -1, 999)).isNaN();
    assertThat(now.sweep(Shape.sphere(0.05), 256.06, 100, 1000, 0, 0, -1, 999, hit)).isFalse();
  }
}
