package dev.talus.io.internal;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Writes headerless little-endian floats, south row first and west to east, whatever the steps. */
public record R32Writer(Snapshot snapshot, Area area) {

  public long bytes() {
    return (long) area.columns() * area.rows() * Float.BYTES;
  }

  public void write(OutputStream out, List<String> notes) throws IOException {
    Grid grid = snapshot.grid();
    int columns = area.columns();
    int lastI = area.i() + columns - 1;
    int lastJ = area.j() + area.rows() - 1;
    float[] heights = new float[columns];
    ByteBuffer row = ByteBuffer.allocate(columns * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int r = 0; r < area.rows(); r++) {
      snapshot.getHeights(
          area.i(), grid.stepY() > 0 ? area.j() + r : lastJ - r, columns, 1, heights);
      for (int c = 0; c < columns; c++) {
        row.putFloat(c * Float.BYTES, heights[grid.stepX() > 0 ? c : columns - 1 - c]);
      }
      out.write(row.array());
    }
    notes.add(
        "wrote %s x %s samples from %s, south row first; the file holds heights alone, without size, fold, holes or materials"
            .formatted(
                columns,
                area.rows(),
                Metres.point(
                    Math.min(grid.x(area.i()), grid.x(lastI)),
                    Math.min(grid.y(area.j()), grid.y(lastJ)))));
  }
}
