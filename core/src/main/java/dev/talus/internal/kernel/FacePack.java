package dev.talus.internal.kernel;

/**
 * Faces laid out field by field in a {@code float[]}, so that one vector step tests many: field f
 * of face k, in a pack of n, is at {@code start + f * n + k}.
 *
 * <p>A point (dx, dy) has the barycentric weights {@code u = U_X * dx + U_Y * dy + U_0}, v
 * likewise, and {@code 1 - u - v}. Floats decide only where all three are further from 0 than the
 * face's {@code MARGIN}, which bounds their error. The rest is doubtful, and left to an exact test.
 */
public final class FacePack {
  public static final int U_X = 0;
  public static final int U_Y = 1;
  public static final int U_0 = 2;
  public static final int V_X = 3;
  public static final int V_Y = 4;
  public static final int V_0 = 5;
  public static final int MARGIN = 6;

  /** The height is {@code Z_0 + (u * Z_U + v * Z_V)}. A NaN here makes every crossing doubtful. */
  public static final int Z_0 = 7;

  public static final int Z_U = 8;
  public static final int Z_V = 9;

  /** The bits of two ints that the kernels do not read. */
  public static final int SHELL = 10;

  public static final int TRIANGLE = 11;
  public static final int FIELDS = 12;

  /** The most faces in one step. A step may read this far past the end of a field. */
  public static final int MAX_LANES = 64;

  private FacePack() {}
}
