package dev.talus.internal.brush;

/** Reads a rectangle of samples from a snapshot or an edit, row by row. */
@FunctionalInterface
public interface Heights {
  void read(int i, int j, int columns, int rows, float[] out);
}
