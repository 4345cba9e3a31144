package dev.talus.bench.suite.format;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.scene.Noise;
import dev.talus.io.ExportOptions;
import dev.talus.io.Format;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.file.PathUtils;

/** The standard terrain at one size, as a world and as a file of each format. */
final class FormatFiles implements AutoCloseable {
  private final Path directory = Files.createTempDirectory("talus-bench");
  private final World world;
  private final Snapshot snapshot;

  FormatFiles(int size) throws IOException {
    float[] heights = Noise.terrain(size);
    // An elevdump needs cells of 10 m.
    Grid grid = Grid.of(size, size).withStep(10, 10);
    world =
        World.create(
            directory.resolve("world"), grid, edit -> edit.setHeights(0, 0, size, size, heights));
    snapshot = world.snapshot();

    ByteBuffer tile = ByteBuffer.allocate(heights.length * Short.BYTES);
    BufferedImage picture = new BufferedImage(size, size, BufferedImage.TYPE_BYTE_GRAY);
    for (float height : heights) {
      tile.putShort((short) height);
    }
    picture.getRaster().setPixels(0, 0, size, size, heights);
    Files.write(file(Format.HGT), tile.array());
    ImageIO.write(picture, "bmp", file(Format.BMP).toFile());
    secondsToExport(Format.R32);
    try (OutputStream out = Files.newOutputStream(file(Format.OAR));
        TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(out))) {
      tar.putArchiveEntry(new TarArchiveEntry(file(Format.R32), "terrains/region.r32"));
      Files.copy(file(Format.R32), tar);
      tar.closeArchiveEntry();
    }
  }

  private Path file(Format format) {
    // An SRTM tile takes its cell size from its name.
    return directory.resolve("N00E000." + format);
  }

  double secondsToExport(Format format) throws IOException {
    Files.deleteIfExists(file(format));
    long start = System.nanoTime();
    TerrainFiles.export(snapshot, file(format), ExportOptions.defaults());
    return (System.nanoTime() - start) / 1e9;
  }

  /** A format that can be written must have been exported first. */
  double secondsToImport(Format format) throws IOException {
    Path copy = directory.resolve("copy");
    long start = System.nanoTime();
    TerrainFiles.importWorld(file(format), copy, ImportOptions.defaults());
    double seconds = (System.nanoTime() - start) / 1e9;
    PathUtils.deleteDirectory(copy);
    return seconds;
  }

  @Override
  public void close() throws IOException {
    snapshot.close();
    world.close();
    PathUtils.deleteDirectory(directory);
  }
}
