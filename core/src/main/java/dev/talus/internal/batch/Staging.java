package dev.talus.internal.batch;

/**
 * Parallel arrays for a run of a view's positions and their answers. The kernels want those, and
 * this way a view goes through the very code that arrays do. Floats stay floats, which are faster.
 */
public final class Staging extends Pool.Item {
  /** Few enough that a run's second coordinate is still in the cache. */
  private static final int RUN = 512;

  private static final Pool<Staging> FLOATS =
      new Pool<>(() -> new Staging(Positions.FLOATS, new float[RUN], new float[RUN]));
  private static final Pool<Staging> DOUBLES =
      new Pool<>(() -> new Staging(Positions.DOUBLES, new double[RUN], new double[RUN]));

  public final Positions<Object> kind;
  public final Object xs;
  public final Object ys;

  /** Altitudes, heights or the normals' z. An answer may overwrite its own position. */
  public final float[] zs = new float[RUN];

  public final float[] nx = new float[RUN];
  public final float[] ny = new float[RUN];
  public final int[] materials = new int[RUN];

  @SuppressWarnings("unchecked") // The kind is only ever given these two arrays.
  private <P> Staging(Positions<P> kind, P xs, P ys) {
    this.kind = (Positions<Object>) kind;
    this.xs = xs;
    this.ys = ys;
  }

  /** Checks that the positions can be read. */
  public static Staging borrow(VectorView positions) {
    VectorView.requireAccess(positions);
    return (positions.x.isWide() ? DOUBLES : FLOATS).borrow();
  }

  /** Takes x and y of the next positions, and returns how many. */
  public int load(VectorView positions, int from, int to) {
    int count = Math.min(RUN, to - from);
    if (xs instanceof float[] floats) {
      positions.x.read(from, count, floats);
      positions.y.read(from, count, (float[]) ys);
    } else {
      positions.x.read(from, count, (double[]) xs);
      positions.y.read(from, count, (double[]) ys);
    }
    return count;
  }
}
