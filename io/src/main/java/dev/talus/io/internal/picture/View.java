package dev.talus.io.internal.picture;

import dev.talus.Lattice;
import java.awt.geom.Rectangle2D;

/** A rectangle of the world in metres, cut into pixels whose rows run from north to south. */
record View(double west, double south, double east, double north, int columns, int rows) {

  /** With {@code size} pixels along the longer side. */
  static View of(Rectangle2D part, int size) {
    double pixel = Math.max(part.getWidth(), part.getHeight()) / size;
    return new View(
        part.getMinX(),
        part.getMinY(),
        part.getMaxX(),
        part.getMaxY(),
        (int) Math.max(1, Math.round(part.getWidth() / pixel)),
        (int) Math.max(1, Math.round(part.getHeight() / pixel)));
  }

  /** The same rectangle with each pixel cut into {@code factor} by {@code factor}. */
  View finer(int factor) {
    return new View(west, south, east, north, columns * factor, rows * factor);
  }

  double pixelWidth() {
    return (east - west) / columns;
  }

  double pixelDepth() {
    return (north - south) / rows;
  }

  /** Metres across a pixel, taken along the longer side, where rounding has not stretched it. */
  double pixel() {
    return columns >= rows ? pixelWidth() : pixelDepth();
  }

  /** The x of a pixel's centre. */
  double x(int column) {
    return west + (column + 0.5) * pixelWidth();
  }

  double y(int row) {
    return north - (row + 0.5) * pixelDepth();
  }

  /** How many pixels from the left edge a position is. */
  double column(double x) {
    return (x - west) / pixelWidth();
  }

  double row(double y) {
    return (north - y) / pixelDepth();
  }

  /** The centres of a row's pixels, moved by some metres. */
  Lattice centres(int row, double toEast, double toNorth) {
    return Lattice.of(x(0) + toEast, y(row) + toNorth, pixelWidth(), 0, columns, 1);
  }
}
