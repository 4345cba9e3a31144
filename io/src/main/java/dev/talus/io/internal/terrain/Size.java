package dev.talus.io.internal.terrain;

/** A raster's size in samples. */
public record Size(int columns, int rows) {
  public long samples() {
    return (long) columns * rows;
  }

  @Override
  public String toString() {
    return columns + " x " + rows;
  }
}
