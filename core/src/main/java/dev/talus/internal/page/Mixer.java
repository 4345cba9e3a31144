package dev.talus.internal.page;

/** The SplitMix64 step. Stored checksums depend on it, so it is part of the file format. */
public final class Mixer {
  private Mixer() {}

  public static long mix(long value) {
    long z = value + 0x9E3779B97F4A7C15L;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
