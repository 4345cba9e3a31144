package dev.talus;

import static java.util.Objects.requireNonNull;

import dev.talus.internal.batch.BodyArrays;
import dev.talus.internal.batch.RayInputs;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The size and the abilities of an upright body that walks, jumps and falls. Immutable; lengths are
 * metres.
 *
 * <p>The body is a cylinder whose position is the middle of its underside. It stands on the ground
 * under that point, as {@link Probe.Mode#NEAR} finds it, or on a rim where it would not fit lower
 * down. What is higher than its {@link #step} and lower than its {@link #height} is in its way: any
 * face of a wall mesh, and the up-facing faces of a ground mesh. The {@code with} methods throw
 * {@link IllegalArgumentException} for a value that is NaN or outside their limits.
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

  /** How a call leaves a body. */
  public enum State {
    /** On ground that it can stand on. */
    GROUNDED,
    /** On ground that is steeper than {@link #steepestSlope}, which a fall takes it down. */
    SLIDING,
    /** On nothing. So is a body whose input is {@link Stop#INVALID}. */
    AIRBORNE,
    /** Overlapped by something, with no way out. It stays where it was. */
    CRUSHED
  }

  private static final Walker STANDARD = new Walker(0.3, 1.8, 0.4, 50, 1, RayInputs.ALL_LAYERS);

  private final double radius;
  private final double height;
  private final double step;
  private final double steepestSlope;

  /** Worked out once, because a strict cosine allocates. */
  private final double slopeCosine;

  private final double deepestDrop;
  private final int layers;

  private Walker(double radius, double height, double step, double slope, double drop, int layers) {
    this.layers = layers;
    this.radius = within("radius", radius, 0.01, 100);
    this.height = within("height", height, 0.1, 1000);
    this.step = within("step", step, 0, 1000);
    steepestSlope = within("steepest slope", slope, 0, 90);
    slopeCosine = StrictMath.cos(StrictMath.toRadians(steepestSlope));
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

  /** The cosine of that slope. Ground is too steep if its unit normal has less for its z. */
  public double slopeCosine() {
    return slopeCosine;
  }

  /**
   * The deepest ledge or steep bank that a walk goes down. It always goes down a {@link #step}. A
   * move goes over any.
   */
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
   *
   * <p>It takes 120 bytes a body of its own, and remembers what each one stands on. The next call
   * first carries the body to where that spot is by then, unless the caller has overwritten its
   * position. What the {@code with} methods return shares this memory. Threads may move separate
   * ranges at once.
   */
  public static final class Bodies {
    final BodyArrays arrays;

    private Bodies(BodyArrays arrays) {
      this.arrays = arrays;
    }

    /**
     * The positions of the bodies' feet, which a call reads and overwrites. {@link Rays} can hold
     * the same arrays.
     */
    public static Bodies of(double[] xs, double[] ys, double[] zs) {
      return new Bodies(BodyArrays.of(xs, ys, zs));
    }

    /**
     * The same with heights as probes give them. The rest are doubles because rounding to floats
     * could carry a body into a wall.
     */
    public static Bodies of(double[] xs, double[] ys, float[] zs) {
      return new Bodies(BodyArrays.of(xs, ys, zs));
    }

    /**
     * The same in a view, which may hold floats. Each body's exact position is then remembered too,
     * in 24 bytes more, and it goes on from there unless the caller has overwritten a coordinate.
     * So it takes the same path as it would in doubles.
     */
    public static Bodies of(Vectors feet) {
      return new Bodies(BodyArrays.of(feet.view));
    }

    /** Also asks what stopped each body. */
    public Bodies withStops(Stop[] stops) {
      return with(copy -> copy.stops = stops);
    }

    /**
     * Also asks for the id of the placement that stopped, pushed or crushed each, or {@link
     * Placement#NONE}.
     */
    public Bodies withObstacles(long[] ids) {
      return with(copy -> copy.obstacles = ids);
    }

    /** Also asks whether a ceiling stopped each on its way up, which should end a jump. */
    public Bodies withCeilings(boolean[] met) {
      return with(copy -> copy.ceilings = requireNonNull(met));
    }

    /** Also asks how each body is left. */
    public Bodies withStates(State[] states) {
      return with(copy -> copy.states = requireNonNull(states));
    }

    /** Also asks for the unit normal of what each stands or slides on; NaN for the others. */
    public Bodies withNormals(Vectors normals) {
      return with(copy -> copy.normals = normals.view.writable());
    }

    /** Also asks for the material under each, or {@link Snapshot#NO_MATERIAL}. */
    public Bodies withMaterials(int[] materials) {
      return with(copy -> copy.materials = requireNonNull(materials));
    }

    /**
     * Also asks for the id of the placement or mover under each; {@link Placement#NONE} on the
     * terrain and in the air.
     */
    public Bodies withPlacements(long[] ids) {
      return with(copy -> copy.placements = requireNonNull(ids));
    }

    /**
     * Gives each body the id of one placement or mover that it does not see, such as its own, or
     * {@link Placement#NONE}.
     */
    public Bodies withIgnored(long[] ids) {
      return with(copy -> copy.ignored = requireNonNull(ids));
    }

    private Bodies with(Consumer<BodyArrays> change) {
      return new Bodies(arrays.with(change));
    }
  }
}
