package dev.talus.io.internal.terrain;

/** Programs mark no data with the least float, and round it in many ways when they say so. */
public final class NoData {
  private static final double NEARLY_ALL_OF_A_FLOAT = 3.4e38;

  private NoData() {}

  public static boolean isExtreme(double value) {
    return Math.abs(value) > NEARLY_ALL_OF_A_FLOAT;
  }
}
