package dev.talus.internal.batch;

import dev.talus.Placement;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A caller's rays: origins, directions or ends, and ranges. */
public final class RayInputs<P> {
  public static final int ALL_LAYERS = -1;

  private final Positions<P> kind;
  private final P xs;
  private final P ys;
  private final P zs;
  private final P toXs;
  private final P toYs;
  private final P toZs;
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
      Positions<P> kind,
      List<P> arrays,
      boolean segments,
      double[] range,
      float @Nullable [] ranges,
      int layers,
      long @Nullable [] ignored) {
    this.layers = layers;
    this.ignored = ignored;
    this.kind = kind;
    xs = arrays.get(0);
    ys = arrays.get(1);
    zs = arrays.get(2);
    toXs = arrays.get(3);
    toYs = arrays.get(4);
    toZs = arrays.get(5);
    this.segments = segments;
    this.range = range;
    this.ranges = ranges;
    var lengths =
        Stream.concat(arrays.stream(), Stream.of(ranges, ignored).filter(Objects::nonNull))
            .mapToInt(Array::getLength)
            .summaryStatistics();
    shortest = lengths.getMin();
    longest = lengths.getMax();
  }

  /**
   * The arrays are x, y and z of the origins, and then of the directions or, for segments, the
   * ends.
   */
  public static <P> RayInputs<P> of(Positions<P> kind, List<P> arrays, boolean segments) {
    return new RayInputs<>(
        kind, arrays, segments, new double[] {Double.POSITIVE_INFINITY}, null, ALL_LAYERS, null);
  }

  public RayInputs<P> withRanges(double[] common, float @Nullable [] each) {
    return new RayInputs<>(kind, arrays(), segments, common, each, layers, ignored);
  }

  public RayInputs<P> withLayers(int mask) {
    return new RayInputs<>(kind, arrays(), segments, range, ranges, mask, ignored);
  }

  public RayInputs<P> withIgnored(long[] ids) {
    return new RayInputs<>(kind, arrays(), segments, range, ranges, layers, ids);
  }

  private List<P> arrays() {
    return List.of(xs, ys, zs, toXs, toYs, toZs);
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
    return kind.at(xs, ray);
  }

  public double y(int ray) {
    return kind.at(ys, ray);
  }

  public double z(int ray) {
    return kind.at(zs, ray);
  }

  public double dx(int ray) {
    return kind.at(toXs, ray) - (segments ? x(ray) : 0);
  }

  public double dy(int ray) {
    return kind.at(toYs, ray) - (segments ? y(ray) : 0);
  }

  public double dz(int ray) {
    return kind.at(toZs, ray) - (segments ? z(ray) : 0);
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
