package dev.talus;

import dev.talus.internal.batch.HitOutputs;
import dev.talus.internal.batch.RayInputs;
import dev.talus.internal.batch.SurfaceOutputs;
import java.util.Objects;

/**
 * A batch of rays, sight lines or paths of {@link Shape}s, in metres. It holds the caller's arrays
 * or {@link Vectors} without copying them, so make it once, and refill the arrays for every batch.
 *
 * {@snippet :
 * Rays shots = Rays.of(xs, ys, zs, dxs, dys, dzs).withRange(300);
 * Rays.Hits hits = Rays.Hits.of(distances).withPlacements(ids);
 * now.cast(shots, hits);
 * now.blocked(Rays.between(eyeXs, eyeYs, eyeZs, xs, ys, zs), hidden);
 * }
 *
 * <p>A ray hits the first surface that it crosses, from either side. It passes through holes and
 * cells without data, and of the surround of a grid that clamps it hits only the one cell beyond
 * the last column and row. If it starts within 1 mm of a surface, it counts as in front, and hits
 * it at distance 0 only by going into it. It misses everything if its direction is zero, its range
 * is negative or NaN, a coordinate is NaN or infinite, or it starts more than 1e15 m away.
 */
public final class Rays {
  /** What rays can hit. */
  public enum Target {
    /** The terrain alone. */
    TERRAIN,
    /** The placed meshes alone, whether they count as ground or as walls. */
    TOWN,
    /** Both. */
    BOTH
  }

  final RayInputs inputs;
  final Target target;

  private Rays(RayInputs inputs, Target target) {
    this.inputs = inputs;
    this.target = target;
  }

  /** Endless rays from origins along directions, which need not be of unit length. */
  public static Rays of(Vectors origins, Vectors directions) {
    return new Rays(RayInputs.of(origins.view, directions.view, false), Target.BOTH);
  }

  /** The same from parallel arrays. */
  public static Rays of(
      double[] xs, double[] ys, double[] zs, double[] dxs, double[] dys, double[] dzs) {
    return of(Vectors.of(xs, ys, zs), Vectors.of(dxs, dys, dzs));
  }

  /** The same from parallel arrays. */
  public static Rays of(float[] xs, float[] ys, float[] zs, float[] dxs, float[] dys, float[] dzs) {
    return of(Vectors.of(xs, ys, zs), Vectors.of(dxs, dys, dzs));
  }

  /** Rays from some points that end at others. */
  public static Rays between(Vectors origins, Vectors ends) {
    return new Rays(RayInputs.of(origins.view, ends.view, true), Target.BOTH);
  }

  /** The same from parallel arrays. */
  public static Rays between(
      double[] xs, double[] ys, double[] zs, double[] toXs, double[] toYs, double[] toZs) {
    return between(Vectors.of(xs, ys, zs), Vectors.of(toXs, toYs, toZs));
  }

  /** The same from parallel arrays. */
  public static Rays between(
      float[] xs, float[] ys, float[] zs, float[] toXs, float[] toYs, float[] toZs) {
    return between(Vectors.of(xs, ys, zs), Vectors.of(toXs, toYs, toZs));
  }

  /**
   * Origins without directions, for {@link Snapshot#nearest(Rays, Hits)}, which looks every way at
   * once.
   */
  public static Rays around(Vectors origins) {
    return between(origins, origins);
  }

  /**
   * These rays going no farther than one range, which may be infinite. It replaces earlier ranges.
   *
   * @throws IllegalArgumentException if it is negative or NaN
   */
  public Rays withRange(double metres) {
    if (!(metres >= 0)) {
      throw new IllegalArgumentException("a ray's range cannot be " + metres);
    }
    return new Rays(inputs.withRanges(new double[] {metres}, null), target);
  }

  /** With a range that can be changed later. */
  Rays withRange(double[] holder) {
    return new Rays(inputs.withRanges(holder, null), target);
  }

  /** These rays going no farther than a range of their own each. It replaces earlier ranges. */
  public Rays withRanges(float[] metres) {
    return new Rays(inputs.withRanges(new double[1], Objects.requireNonNull(metres)), target);
  }

  /** These rays with another target than {@link Target#BOTH}. */
  public Rays withTarget(Target target) {
    return new Rays(inputs, Objects.requireNonNull(target));
  }

  /**
   * These rays seeing only what is on any of some {@link Placement#withLayers layers}, one for each
   * bit. The terrain is on 1. The default is all.
   */
  public Rays withLayers(int mask) {
    return new Rays(inputs.withLayers(mask), target);
  }

  /**
   * Gives each ray the id of one placement or mover that it passes through, such as the shooter's
   * own vehicle, or {@link Placement#NONE}.
   */
  public Rays withIgnored(long[] ids) {
    return new Rays(inputs.withIgnored(Objects.requireNonNull(ids)), target);
  }

  /**
   * The arrays that a cast, a sweep or a search for the nearest surface fills. They too are held
   * without copying.
   */
  public static final class Hits {
    /** The triangle of a hit on the terrain, and of a miss. */
    public static final int NO_TRIANGLE = HitOutputs.NO_TRIANGLE;

    final HitOutputs arrays;

    private Hits(HitOutputs arrays) {
      this.arrays = arrays;
    }

    /** Asks for the metres that the ray or shape goes to its hit, NaN for a miss. */
    public static Hits of(float[] distances) {
      return new Hits(HitOutputs.of(distances));
    }

    /**
     * Also asks for the point that is hit, NaN for a miss. In doubles it is finer than the
     * distance.
     */
    public Hits withPoints(Vectors points) {
      return new Hits(arrays.withPoints(points.view));
    }

    /** The same into parallel arrays. */
    public Hits withPoints(double[] xs, double[] ys, double[] zs) {
      return withPoints(Vectors.of(xs, ys, zs));
    }

    /**
     * Also asks for the unit normal, NaN for a miss. It is on the terrain's upper side or a
     * triangle's front, so it points along a ray that comes from behind.
     */
    public Hits withNormals(Vectors normals) {
      return with(arrays.outputs.withNormals(normals.view));
    }

    /** The same into parallel arrays. */
    public Hits withNormals(float[] nx, float[] ny, float[] nz) {
      return withNormals(Vectors.of(nx, ny, nz));
    }

    /**
     * Also asks for the unit normal from the surface towards the ray or shape, NaN for a miss. It
     * is the one to bounce or slide by. On an edge or a corner, a shape's differs from the face's.
     */
    public Hits withContactNormals(Vectors normals) {
      return new Hits(arrays.withContactNormals(normals.view));
    }

    /** Also asks for the material of the cell or triangle, or {@link Snapshot#NO_MATERIAL}. */
    public Hits withMaterials(int[] materials) {
      return with(arrays.outputs.withMaterials(materials));
    }

    /** Also asks for the placement's id; {@link Placement#NONE} for the terrain or a miss. */
    public Hits withPlacements(long[] ids) {
      return with(arrays.outputs.withPlacements(ids));
    }

    /**
     * Also asks for the triangle's number in its {@link Mesh}, from 0; {@link #NO_TRIANGLE} for the
     * terrain or a miss.
     */
    public Hits withTriangles(int[] triangles) {
      return new Hits(arrays.withTriangles(triangles));
    }

    /**
     * Also asks whether the ray met the back of a triangle or the underside of the terrain; false
     * for a miss.
     */
    public Hits withBackFaces(boolean[] backFaces) {
      return new Hits(arrays.withBackFaces(backFaces));
    }

    /**
     * Also asks whether a swept shape overlapped a surface by more than 1 mm at its start. Its
     * distance is then 0. It is false for a miss and for a ray.
     */
    public Hits withStartedInside(boolean[] inside) {
      return new Hits(arrays.withInside(inside));
    }

    private Hits with(SurfaceOutputs outputs) {
      return new Hits(arrays.with(outputs));
    }
  }
}
