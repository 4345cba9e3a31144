package dev.talus.io;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which way up a model is, which side of its faces is the front, and whether a file may be
 * replaced. Immutable.
 */
public final class MeshOptions {
  /** The model's axis that points at the sky. */
  public enum Up {
    /**
     * The model's (x, y, z) becomes (x, -z, y) when it is read, and the reverse when it is written.
     */
    Y,
    /** The coordinates are kept. */
    Z
  }

  final @Nullable Up up;
  final boolean invert;
  final boolean overwrite;

  private MeshOptions(@Nullable Up up, boolean invert, boolean overwrite) {
    this.overwrite = overwrite;
    this.up = up;
    this.invert = invert;
  }

  /** Y is up, or in an STL file z, and anticlockwise is a face's front. */
  public static MeshOptions defaults() {
    return new MeshOptions(null, false, false);
  }

  /** These options with another axis up. */
  public MeshOptions withUp(Up up) {
    return new MeshOptions(Objects.requireNonNull(up), invert, overwrite);
  }

  /** Whether the file's faces have clockwise fronts, and so must be turned over. */
  public MeshOptions withInvert(boolean invert) {
    return new MeshOptions(up, invert, overwrite);
  }

  /** Whether writing may replace a file that exists and is not empty. By default it may not. */
  public MeshOptions withOverwrite(boolean overwrite) {
    return new MeshOptions(up, invert, overwrite);
  }
}
