package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Collision;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.VectorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small scenes on level terrain at 0, with known answers. */
class ProbeCasesTest {
  @TempDir Path directory;
  private World world;

  @BeforeEach
  void create() {
    VectorCode.require();
    world = World.create(directory, Grid.of(41, 41).withStep(100, 100).withOrigin(-2000, -2000));
  }

  @AfterEach
  void close() {
    world.close();
  }

  /** Replaces the town. */
  private Snapshot scene(Placement... placements) {
    world.edit(
        edit -> {
          edit.placements().keySet().forEach(edit::remove);
          List.of(placements).forEach(edit::place);
        });
    return world.snapshot();
  }

  private static Placement slab(double bottom, double top) {
    return new Buildings().slab(10, bottom, top).placed();
  }

  /** At the origin, which is on every diagonal, and beside it. */
  private static void assertModes(Snapshot now, float down, float up, float upAv) {
    for (double x : new double[] {0, 0.03}) {
      assertThat(
              List.of(
                  Probe.primary(),
                  Probe.collisionDown(),
                  Probe.collisionUp(),
                  Probe.collisionUpAv()))
          .map(probe -> now.ground(probe, x, 0))
          .containsExactly(0f, down, up, upAv);
    }
  }

  @Test
  void floorsRoofsAndHeadroom() {
    assertModes(scene(slab(0, 0.5), slab(4, 4.5)), 4.5f, 0.5f, 0.5f);
    assertModes(scene(slab(4, 4.5)), 4.5f, 0, 0);
    assertModes(scene(slab(0, 0.5), slab(1.5, 2)), 2, 2, 2);
    assertModes(scene(slab(2, 2.2)), 2.2f, 0, 0);
    assertModes(
        scene(
            slab(4, 4.5).withCollision(Collision.WALL),
            slab(0, 0.5).withCollision(Collision.GROUND)),
        0.5f,
        0.5f,
        0.5f);
  }

  @Test
  void columnsAreSolidAndNobodyPopsOntoOne() {
    assertModes(scene(new Buildings().slab(0.4, 0, 6).placed()), 6, 6, 0);
    assertModes(
        scene(new Buildings().slab(0.4, 0, 10).floor(-5, -5, 5, 5, 0.1).placed()), 10, 10, 0.1f);
    assertModes(scene(new Buildings().hollowBox(-5, -5, 5, 5, 0, 6).placed()), 6, 0, 0);
  }

  @Test
  void nearFindsMiddleStoreysAndCellars() {
    Snapshot now = scene(slab(-0.2, 0), slab(4.2, 4.466), slab(9, 9.125), slab(-3.2, -3));
    float[] zs = {4.4657f, 4.466f, 6, -2.9f, -50, 100, Float.NaN};
    now.ground(Probe.near(), new float[zs.length], new float[zs.length], zs, zs);
    assertThat(zs).isEqualTo(new float[] {4.466f, 4.466f, 4.466f, -3, 0, 9.125f, Float.NaN});
    assertThatIllegalArgumentException()
        .isThrownBy(() -> now.ground(Probe.near(), 0, 0))
        .withMessageContaining("z");
  }

  @Test
  void aWideProbeWedgesInAGapBetweenPlanks() {
    Snapshot now =
        scene(new Buildings().box(-1, -1, -0.025, 1, 2.9, 3).box(0.025, -1, 1, 1, 2.9, 3).placed());
    assertThat(now.ground(Probe.collisionDown(), 0, 0)).isZero();
    assertThat(now.ground(Probe.collisionDown().withWidth(0.4), 0, 0)).isEqualTo(2.75f);
  }

  @Test
  void tilesOfDifferentPlacementsMeetWithoutAGap() {
    Placement tile = new Buildings().box(0, 0, 5, 5, 1, 3).placed();
    assertModes(scene(tile, tile.withTurn(90), tile.withTurn(180), tile.withTurn(-90)), 3, 3, 3);
  }

  @Test
  void groundRelativeHeightsBecomeAltitudes() {
    Snapshot now = scene(slab(0, 0.5), slab(4, 4.5));
    float[] zs = {1, 1, 1, 1};
    now.altitudes(
        Probe.collisionUp(), new double[] {0, 50, 9999, Double.NaN}, new double[4], zs, zs);
    assertThat(zs).isEqualTo(new float[] {1.5f, 1, Float.NaN, Float.NaN});
  }

  @Test
  void aCathedralOf500000TrianglesStandsBesideA2KmQuad() {
    Buildings.Lift vault = (i, j) -> 20 + i / 50.0 - j / 100.0;
    Snapshot now =
        scene(
            new Buildings().floor(-1000, -1000, 1000, 1000, 1).placed(),
            new Buildings().sheet(500, 0.08, vault).placed().at(50, -20, 0));
    Random random = new Random(1);
    for (int k = 0; k < 20_000; k++) {
      double x = random.nextDouble(40);
      double y = random.nextDouble(40);
      assertThat((double) now.ground(Probe.collisionDown(), x + 50, y - 20))
          .isCloseTo(20 + x / 4 - y / 8, within(1e-4));
      assertThat(now.ground(Probe.collisionUp(), x + 50, y - 20)).isEqualTo(1);
      assertThat(now.ground(Probe.collisionDown(), 24 * x - 999, 49 * y - 999)).isEqualTo(1);
    }
  }

  @Test
  void badMeshesAreRefusedByPlaceAndFacesWithoutAreaSkipped() {
    double[] vertices = {0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0};
    assertThat(Mesh.of(vertices, new int[] {0, 1, 3, 0, 1, 2, 2, 2, 1}).triangles())
        .containsExactly(0, 1, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mesh.of(vertices, new int[] {0, 1, 2, 0, 1, 4}))
        .withMessageContaining("triangle 1");
    vertices[7] = Double.NaN;
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mesh.of(vertices, new int[] {0, 1, 2}))
        .withMessageContaining("vertex 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scene(slab(0, 1).withScale(4000)))
        .withMessageContaining("40000 m across");
    assertThat(scene().revision()).isEqualTo(1);
  }
}
