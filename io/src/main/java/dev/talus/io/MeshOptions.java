package dev.talus.io;

import java.util.Objects;

/** Which way up a model is, and which side of its faces is the front. Immutable. */
public final class MeshOptions {
  /** The model's axis that points at the sky. */
  public enum Up {
    /** The model's (x, y, z) becomes (x, -z, y). */
    Y,
    /** The coordinates are kept. */
    Z
  }

  final Up up;
  final boolean invert;

  private MeshOptions(Up up, boolean invert) {
    this.up = up;
    this.invert = invert;
  }

  /** Y is up, and anticlockwise is a face's front. */
  public static MeshOptions defaults() {
    return new MeshOptions(Up.Y, false);
  }

  /** These options with another axis up. */
  public MeshOptions withUp(Up up) {
    return new MeshOptions(Objects.requireNonNull(up), invert);
  }

  /** Whether the file's faces have clockwise fronts, and so must be turned over. */
  public MeshOptions withInvert(boolean invert) {
    return new MeshOptions(up, invert);
  }
}
