package dev.talus.internal.kernel;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.page.GridAxis;

/** The scratch arrays that pass a block of points from stage to stage. */
final class PointBlock extends Pool.Item {
  static final int POINTS = 512;

  static final Pool<PointBlock> POOL = new Pool<>(PointBlock::new);

  /** Positions that were not given as doubles. */
  final double[] positions = new double[POINTS];

  /** Minus the index of the nearest sample. A float, because doubles narrow to those fast. */
  final float[] roundedX = new float[POINTS];

  final float[] roundedY = new float[POINTS];

  /** As {@link GridAxis#fraction}; NaN in a hole. */
  final float[] fractionX = new float[POINTS];

  final float[] fractionY = new float[POINTS];

  final int[] page = new int[POINTS];

  /** Of the cell's first corner within its page, in bytes. */
  final int[] offset = new int[POINTS];

  /** The two heights of each cell's lower row. */
  final long[] lower = new long[POINTS];

  final long[] upper = new long[POINTS];

  /**
   * For each vector, of four lanes or more, a bit for each point that is left to the scalar twin.
   */
  final long[] strayLanes = new long[POINTS / 4];

  /** Those points' indices in the batch, and their positions, which answers may overwrite. */
  final int[] strayIndex = new int[POINTS];

  final double[] strayX = new double[POINTS];
  final double[] strayY = new double[POINTS];
  int strays;

  /** The points whose page has holes or is unchecked. */
  final int[] suspects = new int[POINTS];

  final float[] heights = new float[POINTS];

  /** How many points the vector kernels have answered with this block. */
  long answered;
}
