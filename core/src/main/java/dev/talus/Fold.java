package dev.talus;

/** The diagonal along which a cell is split into its two flat triangles. */
public enum Fold {
  /** From sample (i, j) to (i + 1, j + 1), as in OpenSimulator. */
  MAIN,
  /** From sample (i + 1, j) to (i, j + 1). */
  ANTI,
  /** {@link #MAIN} where i + j is even and {@link #ANTI} where it is odd, as in Active Worlds. */
  CHECKERBOARD
}
