package dev.talus;

import dev.talus.internal.batch.BodyArrays;
import dev.talus.internal.batch.RayInputs;
import java.util.Objects;

/**
 * The size and the abilities of an upright body that walks. Immutable; lengths are metres.
 *
 * <p>The body is a cylinder whose position is the middle of its underside. It stands on the ground
 * under that point, as {@link Probe.Mode#NEAR} finds it. What is higher than its {@link #step} and
 * lower than its {@link #height} is in its way: any face of a wall mesh, and the up-facing faces of
 * a ground mesh. The {@code with} methods throw {@link IllegalArgumentException} for a value that
 * is NaN or outside their limits.
 */
public final class Walker {
  /** What kept a body from its whole displacement. If several things did, the last. */
  public enum Stop {
    /** Nothing. */
    NONE,
    /** A wall, which the body may have slid along; a ledge above its step; or a low ceiling. */
    WALL,
    /** Rising ground that is steeper than {@link #steepestSlope}. */
    SLOPE,
    /** Ground that falls by more than {@link #deepestDrop}. */
    DROP,
    /** No ground ahead, or none under the body: a hole, no data, or the end of the grid. */
    HOLE,
    /**
     * A NaN or infinite position or displacement, or a position beyond 1e15 m. The body is left as
     * it was.
     */
    INVALID,
    /** The most that one call walks, a million strides of half a radius or half a cell. */
    LIMIT
  }

  private static final Walker STANDARD = new Walker(0.3, 1.8, 0.4, 50, 1, RayInputs.ALL_LAYERS);

  private final double radius;
  private final double height;
  private final double step;
  private final double steepestSlope;
  private final double deepestDrop;
  private final int layers;

  private Walker(double radius, double height, double step, double slope, double drop, int layers) {
    this.layers = layers;
    this.radius = within("radius", radius, 0.01, 100);
    this.height = within("height", height, 0.1, 1000);
    this.step = within("step", step, 0, 1000);
    steepestSlope = within("steepest slope", slope, 0, 90);
    deepestDrop = within("deepest drop", drop, 0, Double.POSITIVE_INFINITY);
  }

  private static double within(String name, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new IllegalArgumentException(
          "a walker's %s must be from %s to %s, not %s".formatted(name, least, most, value));
    }
    return value + 0.0;
  }

  /** A person: radius 0.3, height 1.8, step 0.4, steepest slope 50° and deepest drop 1. */
  public static Walker standard() {
    return STANDARD;
  }

  /** This walker with another radius, from 0.01 to 100. */
  public Walker withRadius(double metres) {
    return new Walker(metres, height, step, steepestSlope, deepestDrop, layers);
  }

  /** This walker with another height, from 0.1 to 1,000. */
  public Walker withHeight(double metres) {
    return new Walker(radius, metres, step, steepestSlope, deepestDrop, layers);
  }

  /** This walker with another step, from 0 to 1,000. */
  public Walker withStep(double metres) {
    return new Walker(radius, height, metres, steepestSlope, deepestDrop, layers);
  }

  /** This walker with another steepest slope, from 0 to 90 degrees. */
  public Walker withSteepestSlope(double degrees) {
    return new Walker(radius, height, step, degrees, deepestDrop, layers);
  }

  /** This walker with another deepest drop, from 0 to infinity. */
  public Walker withDeepestDrop(double metres) {
    return new Walker(radius, height, step, steepestSlope, metres, layers);
  }

  /**
   * This walker seeing only what is on any of some {@link Placement#withLayers layers}, one for
   * each bit. The terrain is on 1. The default is all.
   */
  public Walker withLayers(int mask) {
    return new Walker(radius, height, step, steepestSlope, deepestDrop, mask);
  }

  /** How far the body keeps from walls. */
  public double radius() {
    return radius;
  }

  /** The headroom that the body needs. */
  public double height() {
    return height;
  }

  /**
   * The highest ledge that it steps onto or over. At least 1 cm counts, and at most 90% of its
   * height.
   */
  public double step() {
    return step;
  }

  /** The steepest ground that it climbs, in degrees from level, whichever way it crosses it. */
  public double steepestSlope() {
    return steepestSlope;
  }

  /** The deepest ledge or steep bank that it goes down. It always goes down a {@link #step}. */
  public double deepestDrop() {
    return deepestDrop;
  }

  /** A bit for each layer that it sees. */
  public int layers() {
    return layers;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Walker walker
        && radius == walker.radius
        && height == walker.height
        && step == walker.step
        && steepestSlope == walker.steepestSlope
        && deepestDrop == walker.deepestDrop
        && layers == walker.layers;
  }

  @Override
  public int hashCode() {
    return Objects.hash(radius, height, step, steepestSlope, deepestDrop, layers);
  }

  @Override
  public String toString() {
    return "Walker[radius=%s, height=%s, step=%s, steepestSlope=%s, deepestDrop=%s, layers=%s]"
        .formatted(radius(), height(), step(), steepestSlope(), deepestDrop(), layers);
  }

  /**
   * The arrays of a batch of bodies. It holds the caller's arrays without copying them, so make it
   * once and use it for every batch.
   */
  public static final class Bodies {
    final BodyArrays arrays;

    private Bodies(BodyArrays arrays) {
      this.arrays = arrays;
    }

    /**
     * The positions of the bodies' feet, which a walk reads and overwrites. They are doubles
     * because rounding to floats could carry a body into a wall.
     */
    public static Bodies of(double[] xs, double[] ys, float[] zs) {
      return new Bodies(new BodyArrays(xs, ys, zs, null, null, null));
    }

    /** Also asks what stopped each body. */
    public Bodies withStops(Stop[] stops) {
      return new Bodies(
          new BodyArrays(arrays.xs, arrays.ys, arrays.zs, stops, arrays.obstacles, arrays.ignored));
    }

    /** Also asks for the id of the placement that stopped each, or {@link Placement#NONE}. */
    public Bodies withObstacles(long[] ids) {
      return new Bodies(
          new BodyArrays(arrays.xs, arrays.ys, arrays.zs, arrays.stops, ids, arrays.ignored));
    }

    /**
     * Gives each body the id of one placement or mover that it does not see, such as its own, or
     * {@link Placement#NONE}.
     */
    public Bodies withIgnored(long[] ids) {
      return new Bodies(
          new BodyArrays(
              arrays.xs,
              arrays.ys,
              arrays.zs,
              arrays.stops,
              arrays.obstacles,
              Objects.requireNonNull(ids)));
    }
  }
}
