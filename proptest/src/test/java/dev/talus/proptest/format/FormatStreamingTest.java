package dev.talus.proptest.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A map whose floats alone would fill the heap goes out and comes in again. */
class FormatStreamingTest {
  private static final int SIZE = 4096;
  private static final List<String> SUFFIXES = List.of("png", "tif", "asc");

  @TempDir Path directory;

  @Test
  void aMapOf64MiBPassesThroughAHeapOf64MiB() throws IOException {
    float[] heights = SampleFiles.heights(SIZE * SIZE, n -> n % SIZE / 64 + n / SIZE / 128);
    SampleFiles.create(directory.resolve("first"), Grid.of(SIZE, SIZE), heights).close();
    try (Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS, "-Xmx64m"), Child.class, directory)) {
      for (String suffix : SUFFIXES) {
        assertThat(child.line()).isEqualTo(suffix + " 63.0 31.0");
      }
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
        String corners;
        try (World world = World.openReadOnly(copy);
            Snapshot now = world.snapshot()) {
          corners = now.sample(SIZE - 1, 0) + " " + now.sample(0, SIZE - 1);
        }
        Files.delete(file);
        PathUtils.deleteDirectory(copy);
        System.out.println(suffix + " " + corners);
      }
    }
  }
}
