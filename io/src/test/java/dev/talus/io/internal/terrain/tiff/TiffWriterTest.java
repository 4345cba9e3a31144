package dev.talus.io.internal.terrain.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.io.internal.terrain.TerrainOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TiffWriterTest {
  @TempDir Path directory;

  /** An export takes this form only past 4 GB. */
  @Test
  void aBigTiffOfSeveralStripsComesBack() throws IOException {
    Path file = directory.resolve("big.tif");
    Grid grid = Grid.of(400, 400).withOrigin(100, 200);
    try (World world =
            World.create(
                directory.resolve("first"), grid, edit -> edit.fillHeights(1, 0, 1, 1, 7));
        Snapshot now = world.snapshot();
        OutputStream out = Files.newOutputStream(file)) {
      TerrainOutput.Encoding encoding = new TerrainOutput.Encoding(null, Float.NaN, false);
      TiffWriter.write(
          new TerrainOutput(file, now, grid.area(), encoding, (_, _) -> {}, new ArrayList<>()),
          out,
          true);
    }
    assertThat(Files.readAllBytes(file)).startsWith('I', 'I', '+');
    TerrainFiles.importWorld(file, directory.resolve("copy"), ImportOptions.defaults());
    try (World world = World.openReadOnly(directory.resolve("copy"));
        Snapshot now = world.snapshot()) {
      assertThat(now.height(101, 200)).isEqualTo(7);
    }
  }
}
