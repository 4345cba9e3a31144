package dev.talus.internal.kernel;

/**
 * {@link #LANES} faces laid out field by field in a {@code float[]}, so that one vector step tests
 * them all. The constants say where each field starts within the pack.
 *
 * <p>A point (dx, dy) has the barycentric weights {@code u = U_X * dx + U_Y * dy + U_0}, v
 * likewise, and {@code 1 - u - v}. Floats decide only where all three are further from 0 than the
 * face's {@code MARGIN}, which bounds their error. The rest is doubtful, and left to an exact test.
 * A lane without a face has a {@code U_0} of -1 and zeros elsewhere, so that nothing is in it.
 */
public final class FacePack {
  public static final int LANES = 8;

  /**
   * Two single floats: no face of this pack or a later one is below the first, and none of an
   * earlier one above the second.
   */
  public static final int FLOOR = 0;

  public static final int CEILING = 1;

  public static final int U_X = 2;
  public static final int U_Y = U_X + LANES;
  public static final int U_0 = U_Y + LANES;
  public static final int V_X = U_0 + LANES;
  public static final int V_Y = V_X + LANES;
  public static final int V_0 = V_Y + LANES;
  public static final int MARGIN = V_0 + LANES;

  /** The height is {@code Z_0 + (u * Z_U + v * Z_V)}. A NaN here makes every crossing doubtful. */
  public static final int Z_0 = MARGIN + LANES;

  public static final int Z_U = Z_0 + LANES;
  public static final int Z_V = Z_U + LANES;

  /** The triangle's number, which the kernels do not read. */
  public static final int TRIANGLE = Z_V + LANES;

  public static final int FLOATS = TRIANGLE + LANES;

  private FacePack() {}
}
