package dev.talus.internal.batch;

import dev.talus.Placement;
import org.jspecify.annotations.Nullable;

/** A caller's rays: origins, directions or ends, and ranges. */
public final class RayInputs {
  public static final int ALL_LAYERS = -1;

  private final VectorView origins;
  private final VectorView aims;
  private final boolean segments;

  /** One number, which a single query's owner may change. */
  private final double[] range;

  private final float @Nullable [] ranges;
  private final int layers;
  private final long @Nullable [] ignored;
  private final int shortest;
  private final int longest;

  /** Each ray has its own of the {@code ranges}, or without those the common one. */
  private RayInputs(
      VectorView origins,
      VectorView aims,
      boolean segments,
      double[] range,
      float @Nullable [] ranges,
      int layers,
      long @Nullable [] ignored) {
    this.origins = origins;
    this.aims = aims;
    this.segments = segments;
    this.range = range;
    this.ranges = ranges;
    this.layers = layers;
    this.ignored = ignored;
    int rangeCount = ranges == null ? origins.size() : ranges.length;
    int ignoredCount = ignored == null ? origins.size() : ignored.length;
    shortest = Math.min(Math.min(origins.size(), aims.size()), Math.min(rangeCount, ignoredCount));
    longest =
        Math.max(Math.max(origins.longest(), aims.longest()), Math.max(rangeCount, ignoredCount));
  }

  /** The aims are directions or, for segments, the ends. */
  public static RayInputs of(VectorView origins, VectorView aims, boolean segments) {
    return new RayInputs(
        origins, aims, segments, new double[] {Double.POSITIVE_INFINITY}, null, ALL_LAYERS, null);
  }

  public RayInputs withRanges(double[] common, float @Nullable [] each) {
    return new RayInputs(origins, aims, segments, common, each, layers, ignored);
  }

  public RayInputs withLayers(int mask) {
    return new RayInputs(origins, aims, segments, range, ranges, mask, ignored);
  }

  public RayInputs withIgnored(long[] ids) {
    return new RayInputs(origins, aims, segments, range, ranges, layers, ids);
  }

  public void requireAccess() {
    VectorView.requireAccess(origins);
    VectorView.requireAccess(aims);
  }

  /** The length of the shortest array. */
  public int shortest() {
    return shortest;
  }

  public int longest() {
    return longest;
  }

  /** Whether each ray goes no farther than its direction is long. */
  public boolean areSegments() {
    return segments;
  }

  public double x(int ray) {
    return origins.x.get(ray);
  }

  public double y(int ray) {
    return origins.y.get(ray);
  }

  public double z(int ray) {
    return origins.z.get(ray);
  }

  /** Takes the origin, which the caller has read already. */
  public double dx(int ray, double x) {
    return aims.x.get(ray) - (segments ? x : 0);
  }

  public double dy(int ray, double y) {
    return aims.y.get(ray) - (segments ? y : 0);
  }

  public double dz(int ray, double z) {
    return aims.z.get(ray) - (segments ? z : 0);
  }

  public double range(int ray) {
    return ranges == null ? range[0] : ranges[ray];
  }

  public int layers() {
    return layers;
  }

  /** The id of the placement that a ray does not see. */
  public long ignored(int ray) {
    return ignored == null ? Placement.NONE : ignored[ray];
  }
}
