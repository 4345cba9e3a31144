package dev.talus.io.internal.sql;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Terrain;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A reusable buffer for the 16 x 16 samples and cells of one patch, row by row. Those that a world
 * lacks are blank: the default height, material 0 and no hole.
 */
public final class PatchBuffer {
  public static final int SIDE = 16;
  static final int SIZE = SIDE * SIDE;

  final float[] heights = new float[SIZE];
  final int[] materials = new int[SIZE];
  final boolean[] holes = new boolean[SIZE];
  int x;
  int y;

  private final Tiling tiling;

  /** Starts blank. */
  PatchBuffer(Tiling tiling) {
    this.tiling = tiling;
    clear(0, 0);
  }

  PatchBuffer clear(int x, int y) {
    this.x = x;
    this.y = y;
    Arrays.fill(heights, tiling.grid().defaultHeight());
    Arrays.fill(materials, 0);
    Arrays.fill(holes, false);
    return this;
  }

  PatchBuffer read(Terrain terrain, int x, int y) {
    this.x = x;
    this.y = y;
    Area samples = inside(terrain.grid(), 0);
    Area cells = inside(terrain.grid(), 1);
    if (isWhole(cells)) {
      terrain.getHeights(samples.i(), samples.j(), SIDE, SIDE, heights);
      terrain.getMaterials(cells.i(), cells.j(), SIDE, SIDE, materials);
      terrain.getHoles(cells.i(), cells.j(), SIDE, SIDE, holes);
      return this;
    }
    PatchBuffer packed = new PatchBuffer(tiling);
    terrain.getHeights(samples.i(), samples.j(), samples.columns(), samples.rows(), packed.heights);
    terrain.getMaterials(cells.i(), cells.j(), cells.columns(), cells.rows(), packed.materials);
    terrain.getHoles(cells.i(), cells.j(), cells.columns(), cells.rows(), packed.holes);
    clear(x, y);
    spread(packed.heights, samples, heights);
    spread(packed.materials, cells, materials);
    spread(packed.holes, cells, holes);
    return this;
  }

  /** Writes the layers that differ from what the edit holds, which is {@code old}. */
  void write(Edit edit, PatchBuffer old) {
    Area cells = inside(edit.grid(), 1);
    if (!Arrays.equals(heights, old.heights)) {
      Area samples = inside(edit.grid(), 0);
      writeHeights(edit, samples, pack(heights, samples, new float[SIZE]));
    }
    if (!Arrays.equals(materials, old.materials)) {
      int[] packed = pack(materials, cells, new int[SIZE]);
      edit.setMaterials(cells.i(), cells.j(), cells.columns(), cells.rows(), packed);
    }
    if (!Arrays.equals(holes, old.holes)) {
      boolean[] packed = pack(holes, cells, new boolean[SIZE]);
      edit.setHoles(cells.i(), cells.j(), cells.columns(), cells.rows(), packed);
    }
  }

  /**
   * Sets heights, with no data for those that are not finite, and returns how many these are. The
   * array is changed.
   */
  public static int writeHeights(Edit edit, Area area, float[] values) {
    int count = area.columns() * area.rows();
    BitSet gaps = new BitSet();
    for (int n = 0; n < count; n++) {
      if (!Float.isFinite(values[n])) {
        gaps.set(n);
        values[n] = 0;
      }
    }
    edit.setHeights(area.i(), area.j(), area.columns(), area.rows(), values);
    for (int start = gaps.nextSetBit(0); start >= 0; ) {
      int column = start % area.columns();
      int length = Math.min(gaps.nextClearBit(start) - start, area.columns() - column);
      edit.setNoData(area.i() + column, area.j() + start / area.columns(), length, 1);
      start = gaps.nextSetBit(start + length);
    }
    return gaps.cardinality();
  }

  /** The samples of this patch that a grid has, or with {@code fewer} of 1 its cells. */
  private Area inside(Grid grid, int fewer) {
    int i = Math.max(tiling.firstI(x), grid.firstI());
    int j = Math.max(tiling.firstJ(y), grid.firstJ());
    int endI = Math.min(tiling.firstI(x + 1), grid.lastI() + 1 - fewer);
    int endJ = Math.min(tiling.firstJ(y + 1), grid.lastJ() + 1 - fewer);
    return new Area(i, j, endI - i, endJ - j);
  }

  private static boolean isWhole(Area area) {
    return area.columns() == SIDE && area.rows() == SIDE;
  }

  private <A> void spread(A packed, Area area, A layer) {
    for (int row = 0; row < area.rows(); row++) {
      System.arraycopy(packed, row * area.columns(), layer, start(area, row), area.columns());
    }
  }

  private <A> A pack(A layer, Area area, A packed) {
    for (int row = 0; row < area.rows(); row++) {
      System.arraycopy(layer, start(area, row), packed, row * area.columns(), area.columns());
    }
    return packed;
  }

  private int start(Area area, int row) {
    return (area.j() + row - tiling.firstJ(y)) * SIDE + area.i() - tiling.firstI(x);
  }
}
