package dev.talus.internal.kernel;

import dev.talus.internal.page.CellBatch;
import dev.talus.internal.page.GridAxis;

/** The scratch arrays that pass a block of points from one height kernel to the next. */
public final class PointBlock {
  public static final int POINTS = CellBatch.CAPACITY;

  public final Axis x = new Axis();
  public final Axis y = new Axis();
  public final CellBatch cells = new CellBatch();

  /** Positions that were not given as doubles. */
  public final double[] positions = new double[POINTS];

  /** How many points vector code has located here, by which a test can tell that it ran. */
  public long vectorPoints;

  /** Where the points are in one direction. */
  public static final class Axis {
    /** Minus the index of the nearest sample. A float, because doubles narrow to those fast. */
    final float[] rounded = new float[POINTS];

    /** As {@link GridAxis#fraction}. */
    final float[] fraction = new float[POINTS];
  }

  /** Whether {@link HeightKernels#address} left a point to the caller. */
  public boolean isStray(int point) {
    return cells.patch[point] < 0;
  }
}
