package dev.talus.proptest.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Makes terrain files, and the containers that they come in. */
final class SampleFiles {
  private SampleFiles() {}

  static float[] heights(int count, IntToDoubleFunction height) {
    float[] heights = new float[count];
    for (int n = 0; n < count; n++) {
      heights[n] = (float) height.applyAsDouble(n);
    }
    return heights;
  }

  /** Exports a world of these heights, row by row from its first index, and returns the notes. */
  static String export(Grid grid, float[] heights, Path file, ExportOptions options)
      throws IOException {
    try (Scratch scratch = new Scratch();
        World world = create(scratch.path(), grid, heights);
        Snapshot now = world.snapshot()) {
      return String.join("\n", TerrainFiles.export(now, file, options).notes());
    }
  }

  static World create(Path directory, Grid grid, float[] heights) {
    return World.create(
        directory,
        grid,
        edit -> {
          float[] finite = heights(heights.length, n -> Float.isNaN(heights[n]) ? 0 : heights[n]);
          edit.setHeights(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), finite);
          for (int n = 0; n < heights.length; n++) {
            if (Float.isNaN(heights[n])) {
              edit.setNoData(
                  grid.firstI() + n % grid.columns(), grid.firstJ() + n / grid.columns(), 1, 1);
            }
          }
        });
  }

  static byte[] r32(float... heights) {
    ByteBuffer bytes = ByteBuffer.allocate(heights.length * Float.BYTES).order(LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(heights);
    return bytes.array();
  }

  static byte[] bigEndian(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Short.BYTES);
    for (int value : values) {
      bytes.putShort((short) value);
    }
    return bytes.array();
  }

  static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  static byte[] tar(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, 512, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(file.getValue());
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  static byte[] zip(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      ZipEntry entry = new ZipEntry(name);
      entry.setTime(1_000_000_000_000L);
      out.putNextEntry(entry);
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
