package dev.talus.internal.batch;

import dev.talus.Placement;
import dev.talus.Walker;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A caller's bodies: their positions, and whichever outputs were asked for. The optional arrays are
 * set only in {@link #with}.
 */
public final class BodyArrays {
  private static final int NO_MATERIAL = -1;
  private static final float[] NO_FLOATS = {};
  private static final double[] NO_DOUBLES = {};

  public final double[] xs;
  public final double[] ys;
  public final BodyMemory memory;

  public long @Nullable [] ignored;
  public Walker.Stop @Nullable [] stops;
  public long @Nullable [] obstacles;
  public boolean @Nullable [] ceilings;
  public Walker.State @Nullable [] states;
  public @Nullable VectorView normals;
  public int @Nullable [] materials;
  public long @Nullable [] placements;

  // The heights are in one of these, and the other is empty.
  private final float[] floatZs;
  private final double[] doubleZs;

  /** If there is a view, the positions above are Talus's own, and it has the caller's. */
  private final @Nullable VectorView view;

  private final BodyBackup backup;
  private int length;

  private BodyArrays(
      double[] xs,
      double[] ys,
      float[] floatZs,
      double[] doubleZs,
      @Nullable VectorView view,
      BodyMemory memory,
      BodyBackup backup) {
    this.view = view;
    this.xs = xs;
    this.ys = ys;
    this.floatZs = floatZs;
    this.doubleZs = doubleZs;
    this.memory = memory;
    this.backup = backup;
    length = Math.min(Math.min(xs.length, ys.length), floatZs.length + doubleZs.length);
  }

  private BodyArrays(
      double[] xs, double[] ys, float[] floatZs, double[] doubleZs, @Nullable VectorView view) {
    this(xs, ys, floatZs, doubleZs, view, new BodyMemory(xs.length), new BodyBackup(xs.length));
  }

  public static BodyArrays of(double[] xs, double[] ys, float[] zs) {
    return new BodyArrays(xs, ys, zs, NO_DOUBLES, null);
  }

  public static BodyArrays of(double[] xs, double[] ys, double[] zs) {
    return new BodyArrays(xs, ys, NO_FLOATS, zs, null);
  }

  /**
   * Bodies that move in doubles of their own, which a view only shows. Going on from rounded floats
   * could carry a body into a wall, or keep a slow one from ever moving.
   */
  public static BodyArrays of(VectorView view) {
    int size = view.writable().size();
    return new BodyArrays(new double[size], new double[size], NO_FLOATS, new double[size], view);
  }

  /** A copy with the same memory, in which a change sets some of the optional arrays. */
  public BodyArrays with(Consumer<BodyArrays> change) {
    BodyArrays copy = new BodyArrays(xs, ys, floatZs, doubleZs, view, memory, backup);
    copy.ignored = ignored;
    copy.stops = stops;
    copy.obstacles = obstacles;
    copy.ceilings = ceilings;
    copy.states = states;
    copy.normals = normals;
    copy.materials = materials;
    copy.placements = placements;
    change.accept(copy);
    copy.length = copy.shortest();
    return copy;
  }

  private int shortest() {
    int least = length;
    least = ignored == null ? least : Math.min(least, ignored.length);
    least = stops == null ? least : Math.min(least, stops.length);
    least = obstacles == null ? least : Math.min(least, obstacles.length);
    least = ceilings == null ? least : Math.min(least, ceilings.length);
    least = states == null ? least : Math.min(least, states.length);
    least = materials == null ? least : Math.min(least, materials.length);
    least = normals == null ? least : Math.min(least, normals.size());
    return placements == null ? least : Math.min(least, placements.length);
  }

  /** The length of the shortest array. */
  public int length() {
    return length;
  }

  /**
   * Checks the memory, takes in the coordinates that the caller has overwritten, and notes the
   * state to {@link #undo} to.
   */
  public void load(int from, int to) {
    VectorView.requireAccess(view);
    VectorView.requireAccess(normals);
    for (int k = from; view != null && k < to; k++) {
      load(view.x, xs, k);
      load(view.y, ys, k);
      load(view.z, doubleZs, k);
    }
    backup.save(this, from, to);
  }

  /** Takes the place of {@link #store} in a call that has failed. */
  public void undo(int from, int to) {
    backup.restore(this, from, to);
  }

  private static void load(Column shown, double[] exact, int k) {
    double value = shown.get(k);
    if (value != shown.rounded(exact[k])) {
      exact[k] = value;
    }
  }

  /** Shows the caller where the bodies are. */
  public void store(int from, int to) {
    for (int k = from; view != null && k < to; k++) {
      view.set(k, xs[k], ys[k], doubleZs[k]);
    }
  }

  /** Brings a body into the cache, and returns a number that depends on it. */
  public double touch(int k) {
    return z(k)
        + memory.touch(k)
        + (stops == null || stops[k] == null ? 0 : 1)
        + (states == null || states[k] == null ? 0 : 1);
  }

  public double z(int k) {
    return floatZs.length > 0 ? floatZs[k] : doubleZs[k];
  }

  public void setZ(int k, double z) {
    if (floatZs.length > 0) {
      floatZs[k] = (float) z;
    } else {
      doubleZs[k] = z;
    }
  }

  public void setMet(int k, Walker.Stop stop, long obstacle, boolean ceiling) {
    // Mostly it is the same as last time, and a store would cost the collector's barrier.
    if (stops != null && stops[k] != stop) {
      stops[k] = stop;
    }
    if (obstacles != null) {
      obstacles[k] = obstacle;
    }
    if (ceilings != null) {
      ceilings[k] = ceiling;
    }
  }

  public void setNoGround(int k) {
    if (normals != null) {
      normals.set(k, Double.NaN, Double.NaN, Double.NaN);
    }
    if (materials != null) {
      materials[k] = NO_MATERIAL;
    }
    if (placements != null) {
      placements[k] = Placement.NONE;
    }
  }
}
