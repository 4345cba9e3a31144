package dev.talus.io.internal.terrain;

import dev.talus.Area;
import dev.talus.Grid;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One terrain file whose header has been checked, and whose samples are read piece by piece. */
public interface TerrainReader {
  /** The grid that the file describes or its format implies, before {@link #position} moves it. */
  Grid grid();

  void read(Sink sink) throws IOException;

  /** How many samples {@link #read} will deliver, or -1 if that is not known. */
  default long samples() {
    return (long) grid().columns() * grid().rows();
  }

  /** Whether the file says how large its cells are. Otherwise {@link #grid} assumes a metre. */
  default boolean statesCells() {
    return grid().stepX() != 1 || grid().stepY() != 1 || position() != null;
  }

  /** The water level, in the units of the heights, or NaN. */
  default float water() {
    return Float.NaN;
  }

  /** Where the map lies, or null if the file does not say. */
  default @Nullable Georeference position() {
    return null;
  }

  /** Takes rectangles in the indices of {@link #grid}, row by row. A later one overwrites. */
  interface Sink {
    /** NaN is no data. */
    void heights(Area samples, float[] heights) throws IOException;

    /** Only an elevdump has these, and it goes straight into a world. */
    default void cells(Area cells, int[] materials, boolean[] holes) throws IOException {
      throw new IllegalStateException("a raster has no materials");
    }
  }
}
