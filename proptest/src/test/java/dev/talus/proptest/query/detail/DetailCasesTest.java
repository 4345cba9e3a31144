package dev.talus.proptest.query.detail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.talus.Area;
import dev.talus.Detail;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Meshes of small worlds whose answers are known. */
class DetailCasesTest {
  @TempDir Path directory;

  private static Mesh all(World world, Detail detail) {
    try (Snapshot now = world.snapshot()) {
      return now.meshAround(0, 0, Double.POSITIVE_INFINITY, detail);
    }
  }

  /** A world with no terrain, in which probes find only the mesh. */
  private World holding(Mesh mesh) {
    return World.create(
        directory.resolve("copy"),
        Grid.of(2, 2).withDefaultHeight(Float.NaN),
        edit -> edit.place(Placement.of(mesh)));
  }

  private static Set<List<Double>> points(Mesh mesh) {
    Set<List<Double>> points = new HashSet<>();
    double[] vertices = mesh.vertices();
    for (int at = 0; at < vertices.length; at += 3) {
      points.add(List.of(vertices[at], vertices[at + 1], vertices[at + 2]));
    }
    return points;
  }

  @ParameterizedTest
  @CsvSource({"MAIN, 2", "ANTI, 0", "CHECKERBOARD, 2"})
  void oneCellKeepsItsFold(Fold fold, float centre) {
    Grid grid = Grid.of(2, 2).withFold(fold);
    try (World world =
            World.create(directory.resolve("w"), grid, e -> e.fillHeights(1, 1, 1, 1, 4));
        World copy = holding(all(world, Detail.within(0.5)));
        Snapshot mesh = copy.snapshot()) {
      assertThat(mesh.ground(Probe.collisionDown(), 0.5, 0.5)).isEqualTo(centre);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1000})
  void heightAndMeshAgreeOnWhereAHoleIs(double error) {
    try (World world =
            World.create(
                directory.resolve("w"), Grid.of(5, 5), e -> e.fillHoles(2, 1, 1, 1, true));
        World copy = holding(all(world, Detail.within(error)));
        Snapshot terrain = world.snapshot();
        Snapshot mesh = copy.snapshot()) {
      assertThat(List.of(terrain.height(2.5, 1.5), terrain.height(1.5, 1.5)))
          .containsExactly(Float.NaN, 0f);
      for (double y = 0.05; y < 4; y += 0.1) {
        for (double x = 0.05; x < 4; x += 0.1) {
          assertThat(Float.valueOf(mesh.ground(Probe.collisionDown(), x, y)))
              .isEqualTo(Float.valueOf(terrain.height(x, y)));
        }
      }
    }
  }

  @Test
  void aSampleRaisedFarAboveTheRestShowsBeforeAndAfterReopening() {
    Detail coarse = Detail.within(50);
    Mesh raised;
    try (World world = World.create(directory, Grid.of(257, 257))) {
      assertThat(all(world, coarse).triangleCount()).isEqualTo(8);
      world.edit(edit -> edit.fillHeights(128, 77, 1, 1, 9000));
      raised = all(world, coarse);
    }
    assertThat(points(raised)).contains(List.of(128.0, 77.0, 9000.0)).hasSizeLessThan(120);
    try (World world = World.openReadOnly(directory)) {
      assertThat(all(world, coarse)).isEqualTo(raised);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "3, 1000", "256, 256", "257, 257", "908, 908"})
  void anySizeGivesTwoTrianglesACell(int columns, int rows) {
    try (World world = World.create(directory, Grid.of(columns, rows))) {
      assertThat(all(world, Detail.within(0)).triangleCount())
          .isEqualTo(2 * (columns - 1) * (rows - 1));
    }
  }

  @Test
  void aQuarterTurnAboutTheViewpointChangesNothing() {
    float[] bowl = new float[257 * 257];
    for (int n = 0; n < bowl.length; n++) {
      bowl[n] = (float) (20 * Math.cos(Math.hypot(n % 257 - 128, Math.floorDiv(n, 257) - 128) / 9));
    }
    Grid grid = Grid.of(257, 257).withFirstIndex(-128, -128).withFold(Fold.CHECKERBOARD);
    try (World world =
        World.create(directory, grid, e -> e.setHeights(-128, -128, 257, 257, bowl))) {
      Set<List<Double>> kept = points(all(world, Detail.within(0).withViewpoint(0, 0, 10, 0.01)));
      assertThat(kept).hasSizeBetween(1000, bowl.length / 4);
      assertThat(kept).allMatch(p -> kept.contains(List.of(0 - p.get(1), p.get(0), p.get(2))));
    }
  }

  @Test
  void aPageOrABoxIsFoundOnANegativeStep() {
    Detail exact = Detail.within(0);
    try (World world = World.create(directory, Grid.activeWorlds());
        Snapshot now = world.snapshot()) {
      assertThat(now.meshAround(5, 5, 0, exact).triangleCount()).isEqualTo(2 * 128 * 128);
      assertThat(now.mesh(20, 0, -1, 9, exact).triangleCount()).isEqualTo(6);
      assertThat(now.meshAround(5, 5, 0, exact))
          .isEqualTo(now.mesh(new Area(-64, -64, 129, 129), exact));
      assertThat(now.mesh(20, 0, -1, 9, exact)).isEqualTo(now.mesh(new Area(-2, 0, 4, 2), exact));
      assertThat(now.meshAround(1e7, 0, 100, exact).triangleCount()).isZero();
      assertThat(now.mesh(new Area(0, 0, 0, 5), exact).triangleCount()).isZero();
    }
  }

  @Test
  void refusesWhatItCannotDo() {
    Detail exact = Detail.within(0);
    assertThatIllegalArgumentException().isThrownBy(() -> Detail.within(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> Detail.within(Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> exact.withViewpoint(0, 0, 0, -1));
    try (World world = World.create(directory, Grid.of(8192, 8192))) {
      Snapshot now = world.snapshot();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> all(world, exact))
          .withMessageContaining("allow a greater error");
      assertThatIllegalArgumentException().isThrownBy(() -> now.mesh(0, 0, Double.NaN, 1, exact));
      assertThatIllegalArgumentException().isThrownBy(() -> now.meshAround(0, 0, -1, exact));
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> now.mesh(new Area(-1, 0, 4, 4), exact));
      now.close();
      assertThatIllegalStateException().isThrownBy(() -> now.meshAround(0, 0, 0, exact));
    }
  }
}
