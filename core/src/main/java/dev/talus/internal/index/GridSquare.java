package dev.talus.internal.index;

/** A square of a grid: its south-west corner in {@link FaceGrid#UNIT}s, and log2 of its side. */
record GridSquare(long x, long y, int shift) {
  double centreX() {
    return FaceGrid.centre(x, shift);
  }

  double centreY() {
    return FaceGrid.centre(y, shift);
  }

  double half() {
    return (double) (1L << (shift - 1)) * FaceGrid.UNIT;
  }

  /** One of the 2^bits x 2^bits parts. */
  GridSquare part(int column, int row, int bits) {
    return new GridSquare(
        x + ((long) column << (shift - bits)), y + ((long) row << (shift - bits)), shift - bits);
  }

  /** The column of parts that holds a position in units, or is nearest to it. */
  int column(long unitsX, int bits) {
    return Math.clamp((unitsX - x) >> (shift - bits), 0, (1 << bits) - 1);
  }

  int row(long unitsY, int bits) {
    return Math.clamp((unitsY - y) >> (shift - bits), 0, (1 << bits) - 1);
  }
}
