package dev.talus.proptest.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A map whose floats alone would fill the heap goes out and comes in again. */
@CampaignOnly
class FormatStreamingTest {
  private static final int SIZE = 4096;
  private static final List<String> SUFFIXES = List.of("png", "tif", "asc");

  @TempDir Path directory;

  private static float height(int i, int j) {
    return Math.floorDiv(i, 64) + Math.floorDiv(j, 128);
  }

  @Test
  void aMapPassesThroughAHeapOfItsOwnSize() throws IOException {
    float[] heights = SampleFiles.heights(SIZE * SIZE, n -> height(n % SIZE, n / SIZE));
    SampleFiles.create(directory.resolve("first"), Grid.of(SIZE, SIZE), heights).close();
    String heap = "-Xmx" + heights.length * Float.BYTES;
    try (Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS, heap), Child.class, directory)) {
      for (String suffix : SUFFIXES) {
        assertThat(child.line()).isEqualTo("%s: %s right", suffix, heights.length);
      }
      assertThat(child.line()).isEqualTo("resampled: %s", height(SIZE - 2, SIZE - 2));
    }
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      Path copy = Path.of(args[0], "copy");
      for (String suffix : SUFFIXES) {
        Path file = Path.of(args[0], "map." + suffix);
        try (World world = World.openReadOnly(Path.of(args[0], "first"));
            Snapshot now = world.snapshot()) {
          TerrainFiles.export(now, file, ExportOptions.defaults());
        }
        TerrainFiles.importWorld(file, copy, ImportOptions.defaults());
        int right;
        try (World world = World.openReadOnly(copy);
            Snapshot now = world.snapshot()) {
          right = rightSamples(now);
        }

        PathUtils.deleteDirectory(copy);
        System.out.println(suffix + ": " + right + " right");
      }
      ImportOptions coarser = ImportOptions.defaults().withResample(2).withFillVoids(true);
      TerrainFiles.importWorld(Path.of(args[0], "map.tif"), copy, coarser);
      try (World world = World.openReadOnly(copy);
          Snapshot now = world.snapshot()) {
        System.out.println(
            "resampled: "
                + now.height(
                    world.grid().x(world.grid().lastI()), world.grid().y(world.grid().lastJ())));
      }
    }

    private static int rightSamples(Snapshot now) {
      float[] row = new float[now.grid().columns()];
      int right = 0;
      for (int j = 0; j < now.grid().rows(); j++) {
        now.getHeights(0, j, row.length, 1, row);
        for (int i = 0; i < row.length; i++) {
          right += row[i] == height(i, j) ? 1 : 0;
        }
      }
      return right;
    }
  }
}
