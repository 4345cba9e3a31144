package dev.talus.io;

/** The kinds of terrain file. Later versions may add more. */
public enum Format {
  /**
   * Little-endian 32-bit floats in metres, south row first, west to east, with NaN for no data.
   * Known by the suffix {@code .r32} or {@code .f32}. It takes OpenSimulator's grid.
   */
  R32,
  /** An Active Worlds elevdump of version 1 or 2, known by its first line. It can only be read. */
  ELEVDUMP
}
