package dev.talus.internal.kernel;

/** Some columns of a lattice, located once for all its rows. Padded to whole vectors. */
public final class LatticeColumns {
  public static final int COLUMNS = 512;

  /** Cells from the nearest sample, without a sign; NaN outside the grid. */
  public final float[] distance = new float[COLUMNS];

  /** -1 if the nearest lower corner is on the fold in the first row of cells, otherwise 0. */
  public final int[] onFold = new int[COLUMNS];

  /**
   * The nearest sample of each column, counted from its vector's {@link #firstSample}, and less
   * than two vectors from there.
   */
  public final int[] nearSample = new int[COLUMNS];

  /** The other sample of each column's cell. */
  public final int[] farSample = new int[COLUMNS];

  /** For each vector of four lanes or more, a place in {@link #samples}. */
  public final int[] firstSample = new int[COLUMNS / 4];

  /** The part of one row of the grid that is under the columns, and two vectors to spare. */
  public final float[] samples = new float[3 * COLUMNS];

  /** How many points vector code has answered here, by which a test can tell that it ran. */
  public long vectorPoints;

  /** Each column's two corners in one row of the grid. */
  public static final class Corners {
    final float[] near = new float[COLUMNS];
    final float[] far = new float[COLUMNS];
  }
}
