package dev.talus.io.internal.sql.opensim;

import dev.talus.Cursor;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.RowFormat;
import dev.talus.io.internal.sql.SourceId;
import dev.talus.io.internal.sql.Spool;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a world's heights as OpenSimulator's revision 23, bit for bit. */
final class BlobWriter {
  private static final int REGION_UNIT = 256;
  private static final int LARGEST_STOCK_REGION = 4096;

  private BlobWriter() {}

  /** OpenSimulator would shear, mirror or stretch any other grid without a word. */
  static void checkGrid(Grid grid) throws SqlRefusal {
    if (grid.columns() != grid.rows()
        || grid.columns() % REGION_UNIT != 0
        || grid.columns() > BlobReader.MAX_SIDE) {
      throw new SqlRefusal(
          Reason.UNSUITABLE,
          ("an OpenSimulator region is a square of 256, 512, 768 and so on up to %s samples,"
                  + " and this world has %s x %s")
              .formatted(BlobReader.MAX_SIDE, grid.columns(), grid.rows()));
    }
    if (grid.stepX() != 1 || grid.stepY() != 1) {
      throw new SqlRefusal(
          Reason.UNSUITABLE,
          "OpenSimulator's samples are 1 m apart, and this world's steps are %s and %s m"
              .formatted(grid.stepX(), grid.stepY()));
    }
  }

  /** Returns notes on what the blob cannot hold. */
  static List<String> write(Snapshot snapshot, Spool blob, Progress progress) throws IOException {
    Grid grid = snapshot.grid();
    int side = grid.columns();
    float[] heights = new float[side];
    byte[] line = new byte[side * Float.BYTES];
    boolean cellsLost = false;
    try (OutputStream out = WriteBackStamp.gzip(blob, SourceId.of(snapshot))) {
      out.write(RowFormat.littleEndian(new byte[8]).putInt(side).putInt(side).array());
      for (int j = grid.firstJ(); j <= grid.lastJ(); j++) {
        snapshot.getHeights(grid.firstI(), j, side, 1, heights);
        for (int n = 0; n < side; n++) {
          if (Float.isNaN(heights[n])) {
            throw new SqlRefusal(
                Reason.UNSUITABLE,
                "sample (%s, %s) has no data, which OpenSimulator cannot hold: give it a height"
                    .formatted(grid.firstI() + n, j));
          }
        }
        RowFormat.littleEndian(line).asFloatBuffer().put(heights);
        out.write(line);
        cellsLost = cellsLost || (j < grid.lastJ() && hasMaterialsOrHoles(snapshot, j));
        progress.report(j - grid.firstJ() + 1, side);
      }
    }
    return notes(snapshot, cellsLost);
  }

  private static boolean hasMaterialsOrHoles(Snapshot snapshot, int j) {
    int cells = snapshot.grid().columns() - 1;
    int[] materials = new int[cells];
    boolean[] holes = new boolean[cells];
    snapshot.getMaterials(snapshot.grid().firstI(), j, cells, 1, materials);
    snapshot.getHoles(snapshot.grid().firstI(), j, cells, 1, holes);
    return !Arrays.equals(materials, new int[cells]) || !Arrays.equals(holes, new boolean[cells]);
  }

  private static List<String> notes(Snapshot snapshot, boolean cellsLost) {
    List<String> notes = new ArrayList<>();
    if (cellsLost) {
      notes.add("OpenSimulator's terrain has no materials or holes, so they are left out");
    }
    if (snapshot.changedSince(Cursor.NONE).placed().length > 0) {
      notes.add("the town is left out");
    }
    if (snapshot.grid().fold() != Fold.MAIN) {
      notes.add("OpenSimulator uses the main fold, so heights between samples will differ");
    }
    if (snapshot.grid().columns() > LARGEST_STOCK_REGION) {
      notes.add("OpenSimulator has allowed regions of at most 4096 m since November 2019");
    }
    return notes;
  }
}
