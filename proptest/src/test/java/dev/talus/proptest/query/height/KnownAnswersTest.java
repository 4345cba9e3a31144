package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Shared;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers that were worked out apart from Talus, and real files. */
class KnownAnswersTest {
  @TempDir Path directory;

  @BeforeAll
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  @Test
  void activeWorldsWorkedExamples() throws IOException {
    List<String> rows =
        Files.readAllLines(Shared.file("notes/activeworlds.md")).stream()
            .filter(line -> line.matches("\\| \\d+ \\| [\\d.]+[NS] .*"))
            .toList();
    assertThat(rows).hasSize(20);
    try (World world = World.create(directory, Grid.activeWorlds())) {
      for (String row : rows) {
        String[] fields = row.replace("*", "").split("\\|", -1);
        double[] centimetres = numbers(fields[3], ",");
        double[] cell = numbers(fields[4], ",");
        double[] corners = numbers(fields[9], ",");
        float[] metres = new float[4];
        for (int n = 0; n < 4; n++) {
          metres[n] = (float) (corners[n] / 100);
        }
        world.edit(edit -> edit.setHeights((int) cell[0], (int) cell[1], 2, 2, metres));
        assertHeight(
            world,
            -centimetres[0] / 100,
            centimetres[1] / 100,
            Double.parseDouble(fields[11]) / 100,
            2e-5);
      }
    }
  }

  @Test
  void openSimulatorsOwnAnswers() throws IOException {
    List<String> rows = Files.readAllLines(Shared.file("fixtures/opensim/ground-height.txt"));
    assertThat(rows).hasSize(100);
    try (World world = imported("fixtures/opensim/alien256.r32")) {
      assertThat(world.grid()).isEqualTo(Grid.openSim(256));
      for (String row : rows) {
        double[] answer = numbers(row, " ");
        assertHeight(world, answer[0], answer[1], answer[2], 1e-5);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lemuria-v1.txt", "lemuria-v1-feb2023.txt"})
  void lemuria(String name) throws IOException {
    try (World world = imported("fixtures/activeworlds/" + name);
        Snapshot now = world.snapshot()) {
      assertHeight(world, 83, -66, 15.2, 2e-6);
      assertHeight(world, 93, -126, 5.3, 2e-6);
      assertHeight(world, 127.5, -24, 12.025, 2e-6);
      assertHeight(world, 127.5, -74, 14.925, 2e-6);
      assertThat(now.heightRange()).isEqualTo(new HeightRange(0, 63));
      assertThat(now.storedPages()).isEqualTo(1);
      assertThat(now.writtenArea()).contains(new Area(-64, -64, 128, 128));
    }
  }

  @Test
  void aRealR32FileComesBackByteForByte() throws IOException {
    String name = "fixtures/opensim/coastal_x1_y0.r32";
    try (World world = imported(name);
        Snapshot now = world.snapshot()) {
      assertThat(now.height(249, 131)).isCloseTo(0.8474357f, within(1e-7f));
      assertThat(now.heightRange().max()).isCloseTo(0.9179063f, within(1e-7f));
      TerrainFiles.export(now, directory.resolve("out.r32"), ExportOptions.defaults());
    }
    assertThat(directory.resolve("out.r32")).hasSameBinaryContentAs(Shared.file(name));
  }

  private World imported(String name) throws IOException {
    TerrainFiles.importWorld(
        Shared.file(name), directory.resolve("world"), ImportOptions.defaults());
    return World.openReadOnly(directory.resolve("world"));
  }

  private static double[] numbers(String text, String separator) {
    return Arrays.stream(text.strip().split(separator, -1))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** Asks singly, and in a batch that fills a vector. */
  private static void assertHeight(
      World world, double x, double y, double expected, double tolerance) {
    try (Snapshot now = world.snapshot()) {
      double[] xs = new double[16];
      double[] ys = new double[16];
      Arrays.fill(xs, x);
      Arrays.fill(ys, y);
      assertThat((double) now.height(x, y))
          .as("at %s, %s", x, y)
          .isCloseTo(expected, within(tolerance));
      assertThat(Answers.batched(now, xs, ys).heights).containsOnly(now.height(x, y));
    }
  }
}
