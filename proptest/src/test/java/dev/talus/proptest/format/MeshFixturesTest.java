package dev.talus.proptest.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.MeshFiles;
import dev.talus.proptest.support.Shared;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real models, against answers that were worked out apart from Talus. */
class MeshFixturesTest {
  @TempDir Path directory;

  @BeforeAll
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  @ParameterizedTest
  @CsvSource({"nav_test, obj, 1, -3", "building-garage, glb, 10, 0"})
  void everyModeIsRightToACentimetre(String name, String suffix, double scale, float terrain)
      throws IOException {
    Placement model =
        Placement.of(MeshFiles.read(Shared.file("fixtures/meshes/" + name + "." + suffix)))
            .withScale(scale);
    List<String[]> table =
        Files.readAllLines(Shared.file("fixtures/meshes/" + name + ".probes.csv")).stream()
            .map(line -> line.split(",", -1))
            .toList();
    assertThat(table).hasSize(401);
    assertThat(table.getFirst()).containsExactly("x", "y", "z", "down", "up", "upav", "near");
    double[] xs = column(table, 0);
    double[] ys = column(table, 1);
    float[] zs = new float[xs.length];
    for (int k = 0; k < zs.length; k++) {
      zs[k] = Float.parseFloat(table.get(k + 1)[2]);
    }
    Grid grid = Grid.of(257, 257).withOrigin(-128, -128).withDefaultHeight(terrain);
    SoftAssertions softly = new SoftAssertions();
    try (World world = World.create(directory, grid, edit -> edit.place(model));
        Snapshot now = world.snapshot()) {
      for (int n = 3; n < 7; n++) {
        Probe probe = Probe.primary().withMode(Probe.Mode.named(table.getFirst()[n]));
        double[] expected = column(table, n);
        float[] levels = new float[xs.length];
        now.ground(probe, xs, ys, zs, levels);
        for (int k = 0; k < levels.length; k++) {
          softly
              .assertThat(levels[k])
              .as("%s, line %s", probe.mode(), k + 2)
              .isCloseTo((float) expected[k], within(0.01f))
              .isEqualTo(now.ground(probe, xs[k], ys[k], zs[k]));
        }
      }
    }
    softly.assertAll();
  }

  private static double[] column(List<String[]> table, int n) {
    return table.stream().skip(1).mapToDouble(row -> Double.parseDouble(row[n])).toArray();
  }
}
