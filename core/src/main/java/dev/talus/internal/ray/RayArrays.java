package dev.talus.internal.ray;

import dev.talus.internal.kernel.Positions;
import java.lang.reflect.Array;
import java.util.stream.Stream;

/** The caller's origins, and directions or, for {@code segments}, ends. */
public final class RayArrays<P> {
  /** The lengths of the shortest and the longest array. */
  public final int shortest;

  public final int longest;

  private final Positions<P> kind;
  private final P xs;
  private final P ys;
  private final P zs;
  private final P toXs;
  private final P toYs;
  private final P toZs;
  private final boolean segments;

  public RayArrays(Positions<P> kind, P xs, P ys, P zs, P toXs, P toYs, P toZs, boolean segments) {
    this.kind = kind;
    this.xs = xs;
    this.ys = ys;
    this.zs = zs;
    this.toXs = toXs;
    this.toYs = toYs;
    this.toZs = toZs;
    this.segments = segments;
    var lengths =
        Stream.of(xs, ys, zs, toXs, toYs, toZs).mapToInt(Array::getLength).summaryStatistics();
    shortest = lengths.getMin();
    longest = lengths.getMax();
  }

  void aim(Ray ray, int at, double range) {
    double x = kind.at(xs, at);
    double y = kind.at(ys, at);
    double z = kind.at(zs, at);
    ray.aim(
        x,
        y,
        z,
        kind.at(toXs, at) - (segments ? x : 0),
        kind.at(toYs, at) - (segments ? y : 0),
        kind.at(toZs, at) - (segments ? z : 0),
        range,
        segments);
  }
}
