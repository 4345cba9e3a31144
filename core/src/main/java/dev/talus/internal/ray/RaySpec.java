package dev.talus.internal.ray;

import org.jspecify.annotations.Nullable;

/** A batch of rays. Each has its own of the {@code ranges}, or without those the common one. */
public final class RaySpec {
  public final RayArrays<?> arrays;
  public final double range;
  public final float @Nullable [] ranges;
  public final boolean terrain;
  public final boolean town;

  public RaySpec(
      RayArrays<?> arrays, double range, float @Nullable [] ranges, boolean terrain, boolean town) {
    this.arrays = arrays;
    this.range = range;
    this.ranges = ranges;
    this.terrain = terrain;
    this.town = town;
  }

  /** The length of the shortest array. */
  public int shortest() {
    return ranges == null ? arrays.shortest : Math.min(arrays.shortest, ranges.length);
  }

  public int longest() {
    return ranges == null ? arrays.longest : Math.max(arrays.longest, ranges.length);
  }

  void aim(Ray[] rays, int from, int count) {
    for (int k = 0; k < count; k++) {
      arrays.aim(rays[k], from + k, ranges == null ? range : ranges[from + k]);
    }
  }
}
