package dev.talus.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class R32Test {
  private static final ImportOptions PLAIN = ImportOptions.defaults();

  @TempDir Path directory;

  private Path world() {
    return directory.resolve("world");
  }

  private Path r32(String name, float... heights) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(heights.length * Float.BYTES).order(LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(heights);
    return Files.write(directory.resolve(name), bytes.array());
  }

  private Path export(ExportOptions options) throws IOException {
    try (World world = World.openReadOnly(world());
        Snapshot now = world.snapshot()) {
      TerrainFiles.export(now, directory.resolve("out.r32"), options);
    }
    return directory.resolve("out.r32");
  }

  @ParameterizedTest
  @CsvSource({"257, 257", "512, 256", "2100, 130", "2, 2"})
  void anySizeLoadsUnshearedAndComesBackTheSame(int columns, int rows) throws IOException {
    float[] heights = new float[columns * rows];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = -n * 0.5f;
    }
    Path file = r32("in.F32", heights);
    TerrainFiles.importWorld(
        file, world(), columns == rows ? PLAIN : PLAIN.withSize(columns, rows));
    try (World world = World.openReadOnly(world());
        Snapshot now = world.snapshot()) {
      assertThat(now.height(1, rows - 1)).isEqualTo(heights[(rows - 1) * columns + 1]);
    }
    assertThat(export(ExportOptions.defaults())).hasSameBinaryContentAs(file);
  }

  @ParameterizedTest
  @CsvSource({"262140, no square", "524288, withSize", "262143, cut short", "0, empty", "4, 2 to"})
  void aLengthThatIsNoSquareIsRefused(int bytes, String cause) throws IOException {
    assertRefused(Files.write(directory.resolve("in.r32"), new byte[bytes]), PLAIN, cause);
  }

  @Test
  void aWrongSizeAnInfinityAndAnUnknownFormatAreRefused() throws IOException {
    assertRefused(r32("in.r32", 1, 2, 3, 4), PLAIN.withSize(2, 3), "2 x 3 samples take 24");
    assertRefused(r32("in.r32", 1, 2, Float.NEGATIVE_INFINITY, 4), PLAIN, "(0, 1) is infinite");
    assertRefused(r32("in.bin", 1, 2, 3, 4), PLAIN, "withFormat");
    assertRefused(directory.resolve("none.r32"), PLAIN, "no such file");
  }

  private void assertRefused(Path file, ImportOptions options, String cause) {
    assertThatIOException()
        .isThrownBy(() -> TerrainFiles.importWorld(file, world(), options))
        .withMessageContaining(cause);
    assertThat(world()).doesNotExist();
  }

  @Test
  void nanBecomesNoDataWithANote() throws IOException {
    Path file = r32("in.r32", 1, 2, 3, 4, 5, 6, 7, 8, Float.NaN);
    assertThat(TerrainFiles.importWorld(file, world(), PLAIN).notes())
        .anyMatch(note -> note.endsWith("no data: 1"));
    try (World world = World.openReadOnly(world());
        Snapshot now = world.snapshot()) {
      assertThat(now.height(0.5, 0.5)).isEqualTo(3);
      assertThat(now.height(1.1, 1.1)).isNaN();
    }
    assertThat(export(ExportOptions.defaults())).hasSameBinaryContentAs(file);
  }

  @Test
  void optionsShapeTheWorld() throws IOException {
    ImportOptions options =
        PLAIN
            .withFormat(Format.R32)
            .withCell(10)
            .withOrigin(-5, 100)
            .withFold(Fold.ANTI)
            .withScale(2)
            .withOffset(1)
            .withRegion("r");
    TerrainFiles.importWorld(r32("in", 0, 0, 0, 4), world(), options);
    try (World world = World.openReadOnly(world());
        Snapshot now = world.snapshot()) {
      assertThat(new float[] {now.height(0, 105), now.height(5, 110)}).containsExactly(1, 9);
      assertThat(now.properties()).containsEntry("region", "r");
    }
  }

  @Test
  void pasteAndExportRunSouthToNorthAndWestToEastOnNegativeSteps() throws IOException {
    Path file = r32("in.r32", 1, 2, 3, 4, 5, 6);
    try (World world = World.create(world(), Grid.of(9, 9).withStep(-10, -10))) {
      TerrainFiles.paste(file, world, -50, -30, PLAIN.withSize(3, 2));
      try (Snapshot now = world.snapshot()) {
        assertThat(new float[] {now.height(-50, -30), now.height(-30, -30), now.height(-50, -20)})
            .containsExactly(1, 3, 4);
      }
    }
    assertThat(export(ExportOptions.defaults().withBox(-30, -20, -55, -30)))
        .hasSameBinaryContentAs(file);
  }

  @Test
  void aPasteOffTheSamplesOrOverTheBorderChangesNothing() throws IOException {
    Path file = r32("in.r32", 1, 2, 3, 4);
    try (World world = World.create(world(), Grid.of(9, 9))) {
      assertThatIOException()
          .isThrownBy(() -> TerrainFiles.paste(file, world, 1.25, 1, PLAIN))
          .withMessageContaining("nearest is (1, 1)");
      assertThatIOException()
          .isThrownBy(() -> TerrainFiles.paste(file, world, 8, 1, PLAIN))
          .withMessageContaining("does not fit");
      try (Snapshot now = world.snapshot()) {
        assertThat(now.revision()).isZero();
      }
    }
  }

  @Test
  void anActiveWorldsWorldExportsItsWrittenPages() throws IOException {
    World.create(world(), Grid.activeWorlds(), edit -> edit.fillHeights(-64, -64, 256, 128, 3))
        .close();
    assertThat(export(ExportOptions.defaults())).hasSize(256 * 128 * Float.BYTES);
  }

  @Test
  void anExportReplacesAFileOnlyWhenAskedAndOnlyWithAWholeOne() throws IOException {
    World.create(world(), Grid.of(2, 2)).close();
    Path out = Files.writeString(directory.resolve("out.r32"), "mine");
    ExportOptions replace = ExportOptions.defaults().withOverwrite(true);
    assertThatIOException()
        .isThrownBy(() -> export(ExportOptions.defaults()))
        .withMessageContaining("already exists");
    assertThatIOException()
        .isThrownBy(() -> export(replace.withBox(5, 5, 6, 6)))
        .withMessageContaining("no sample");
    Progress failHalfWay =
        (_, _) -> {
          throw new CancellationException();
        };
    assertThatExceptionOfType(CancellationException.class)
        .isThrownBy(() -> export(replace.withProgress(failHalfWay)));
    assertThat(out).hasContent("mine");
    assertThat(export(replace)).hasSize(16);
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("world", "out.r32");
  }
}
