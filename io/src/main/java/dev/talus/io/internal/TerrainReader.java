package dev.talus.io.internal;

import dev.talus.Area;
import dev.talus.Grid;
import java.io.IOException;

/** One terrain file, read piece by piece. */
public interface TerrainReader {
  /** The grid that the file describes or its format implies. */
  Grid grid();

  void read(Sink sink) throws IOException;

  /** Takes rectangles in the indices of {@link #grid}, row by row. A later one overwrites. */
  interface Sink {
    /** NaN is no data. */
    void heights(Area samples, float[] heights) throws IOException;

    void cells(Area cells, int[] materials, boolean[] holes) throws IOException;
  }
}
