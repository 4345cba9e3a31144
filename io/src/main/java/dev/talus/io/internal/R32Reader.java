package dev.talus.io.internal;

import dev.talus.Area;
import dev.talus.Grid;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads headerless little-endian floats, south row first. */
public final class R32Reader implements TerrainReader {
  /** Tiles, and not whole rows, keep the pages of a very wide map from being written many times. */
  private static final int TILE_COLUMNS = 16 * Grid.PAGE_CELLS;

  private final Path file;
  private final Grid grid;

  private R32Reader(Path file, Grid grid) {
    this.file = file;
    this.grid = grid;
  }

  /** Without a size the file must be square. */
  public static R32Reader of(Path file, @Nullable Size given, List<String> notes)
      throws IOException {
    long bytes = Files.size(file);
    Size size = given != null ? given : square(file, bytes);
    Grid grid;
    try {
      grid = Grid.of(size.columns(), size.rows());
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    long needed = (long) size.columns() * size.rows() * Float.BYTES;
    if (bytes != needed) {
      throw new IOException(
          "%s has %s bytes, but %s samples take %s".formatted(file, bytes, size, needed));
    }
    if (given == null) {
      notes.add("read as a square of " + size + " samples, south row first");
    }
    Grid preset = Grid.openSim(2);
    return new R32Reader(
        file, grid.withClamp(preset.clamps()).withDefaultHeight(preset.defaultHeight()));
  }

  private static Size square(Path file, long bytes) throws IOException {
    if (bytes == 0) {
      throw new IOException(file + " is empty");
    }
    if (bytes % Float.BYTES != 0) {
      throw new IOException(
          file
              + " has "
              + bytes
              + " bytes, which is no whole number of floats: it is cut short or no .r32");
    }
    long samples = bytes / Float.BYTES;
    int side = (int) Math.sqrt((double) samples);
    if ((long) side * side != samples) {
      throw new IOException(
          "%s has %s samples, which is no square: it is cut short, or needs --size WxH"
              .formatted(file, samples));
    }
    return new Size(side, side);
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public void read(Sink sink) throws IOException {
    int tileColumns = Math.min(TILE_COLUMNS, grid.columns());
    float[] tile = new float[tileColumns * Grid.PAGE_CELLS];
    ByteBuffer row = ByteBuffer.allocate(tileColumns * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      for (int j = 0; j < grid.rows(); j += Grid.PAGE_CELLS) {
        int rows = Math.min(Grid.PAGE_CELLS, grid.rows() - j);
        for (int i = 0; i < grid.columns(); i += tileColumns) {
          int columns = Math.min(tileColumns, grid.columns() - i);
          for (int r = 0; r < rows; r++) {
            in.seek(((long) (j + r) * grid.columns() + i) * Float.BYTES);
            in.readFully(row.array(), 0, columns * Float.BYTES);
            row.asFloatBuffer().get(tile, r * columns, columns);
          }
          sink.heights(new Area(i, j, columns, rows), tile);
        }
      }
    } catch (EOFException e) {
      throw new IOException(file + " became shorter while it was being read", e);
    }
  }
}
