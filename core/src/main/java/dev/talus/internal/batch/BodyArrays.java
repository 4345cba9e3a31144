package dev.talus.internal.batch;

import dev.talus.Walker;
import org.jspecify.annotations.Nullable;

/** A caller's bodies: their positions, and whichever outputs were asked for. */
public final class BodyArrays {
  public final double[] xs;
  public final double[] ys;
  public final float[] zs;
  public final Walker.Stop @Nullable [] stops;
  public final long @Nullable [] obstacles;
  public final long @Nullable [] ignored;

  public BodyArrays(
      double[] xs,
      double[] ys,
      float[] zs,
      Walker.Stop @Nullable [] stops,
      long @Nullable [] obstacles,
      long @Nullable [] ignored) {
    this.ignored = ignored;
    this.xs = xs;
    this.ys = ys;
    this.zs = zs;
    this.stops = stops;
    this.obstacles = obstacles;
  }

  /** The length of the shortest array. */
  public int length() {
    int length = Math.min(xs.length, Math.min(ys.length, zs.length));
    length = stops == null ? length : Math.min(length, stops.length);
    length = ignored == null ? length : Math.min(length, ignored.length);
    return obstacles == null ? length : Math.min(length, obstacles.length);
  }
}
