package dev.talus.io.internal;

/** A raster's size in samples. */
public record Size(int columns, int rows) {
  @Override
  public String toString() {
    return columns + " x " + rows;
  }
}
