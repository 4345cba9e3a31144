package dev.talus.viewer.internal.query;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.viewer.internal.http.Refusal;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.nio.ByteBuffer;

/**
 * Squares of terrain at a level of detail. A tile of level n has every 2<sup>n</sup>th sample,
 * counted from the grid's first, so its samples are among those of each finer tile. All tiles cost
 * the same, however much ground they cover.
 */
public final class Tiles {
  private static final int CELLS = 64;

  /** With one more on each side, from which the page shades the border. */
  private static final int SAMPLES = CELLS + 3;

  private static final int BYTES =
      SAMPLES * SAMPLES * Float.BYTES + CELLS * CELLS * (Character.BYTES + 1);
  private static final int MOST_TILES = 32;
  private static final int HIGHEST_LEVEL = 14;

  private Tiles() {}

  /**
   * Takes a level, a column and a row for each tile. Gives the revision as a double, and then each
   * tile's heights, materials and holes.
   */
  public static Reply read(Snapshot now, Request request) {
    long[] wanted = request.wholes("tiles", 3 * MOST_TILES);
    byte[] bytes = new byte[Double.BYTES + wanted.length / 3 * BYTES];
    ByteBuffer out = Reply.writer(bytes).putDouble((double) now.revision());
    for (int n = 0; n + 2 < wanted.length; n += 3) {
      write(now, wanted[n], wanted[n + 1], wanted[n + 2], out);
    }
    return Reply.binary(bytes);
  }

  private static void write(Snapshot now, long level, long column, long row, ByteBuffer out) {
    Grid grid = now.grid();
    int stride = 1 << Math.min(level, HIGHEST_LEVEL);
    int span = CELLS * stride;
    if (level > HIGHEST_LEVEL
        || column > (grid.columns() - 2) / span
        || row > (grid.rows() - 2) / span) {
      throw new Refusal(Refusal.BAD_REQUEST, "The grid has no such tile.");
    }
    int left = grid.firstI() + (int) column * span;
    int bottom = grid.firstJ() + (int) row * span;
    for (int r = -1; r < SAMPLES - 1; r++) {
      int j = Math.clamp(bottom + r * (long) stride, grid.firstJ(), grid.lastJ());
      for (int c = -1; c < SAMPLES - 1; c++) {
        out.putFloat(
            now.sample(Math.clamp(left + c * (long) stride, grid.firstI(), grid.lastI()), j));
      }
    }
    int[] material = new int[1];
    boolean[] hole = new boolean[1];
    byte[] holes = new byte[CELLS * CELLS];
    for (int n = 0; n < holes.length; n++) {
      int i = Math.min(left + n % CELLS * stride + stride / 2, grid.lastI() - 1);
      int j = Math.min(bottom + n / CELLS * stride + stride / 2, grid.lastJ() - 1);
      now.getMaterials(i, j, 1, 1, material);
      now.getHoles(i, j, 1, 1, hole);
      out.putChar((char) material[0]);
      holes[n] = (byte) (hole[0] ? 1 : 0);
    }
    out.put(holes);
  }
}
