package dev.talus.jme;

import com.jme3.math.Vector3f;

/**
 * How much of a world the engine gets, and where. Immutable, and in metres.
 *
 * <p>The engine has y up. Talus's (x, y, z) is its (x, z, -y), after the {@link #withOrigin origin}
 * is subtracted.
 *
 * <p>Methods throw {@link IllegalArgumentException} for a number that is not finite, and for a
 * negative error or growth.
 */
public final class JmeView {
  /** Beyond this, floats are over 6 cm apart. */
  private static final double REACH = 1e6;

  final double distance;
  final int layers;
  final double error;
  final double growth;
  final double textureSize;
  private final double[] origin;

  private JmeView(
      double distance,
      double[] origin,
      int layers,
      double error,
      double growth,
      double textureSize) {
    this.distance = distance;
    this.origin = origin;
    this.layers = layers;
    this.error = error;
    this.growth = growth;
    this.textureSize = textureSize;
  }

  /**
   * The pages and placements that come within a distance of the camera along both level axes.
   *
   * @param distance 0 or more, and infinite for the whole world
   */
  public static JmeView within(double distance) {
    if (!(distance >= 0)) {
      throw new IllegalArgumentException("a view distance must be 0 or more, not " + distance);
    }
    return new JmeView(distance, new double[3], -1, 0.02, 0.002, 4);
  }

  /**
   * This view with another point of the world than (0, 0, 0) at the engine's origin. The engine
   * works in floats, so a world in map coordinates needs one near its middle.
   */
  public JmeView withOrigin(double x, double y, double z) {
    if (!Double.isFinite(x + y + z)) {
      throw new IllegalArgumentException("an origin cannot be (%s, %s, %s)".formatted(x, y, z));
    }
    return new JmeView(distance, new double[] {x, y, z}, layers, error, growth, textureSize);
  }

  /**
   * This view with only what is on any of some {@link dev.talus.Placement#withLayers layers}. The
   * terrain is on 1. The default is all.
   */
  public JmeView withLayers(int mask) {
    return new JmeView(distance, origin, mask, error, growth, textureSize);
  }

  /**
   * This view with another level of detail. At a level distance d from the camera, the terrain is
   * drawn at most {@code error + growth * d} too high or too low. The defaults are 0.02 and 0.002.
   * Collision meshes are always exact.
   */
  public JmeView withDetail(double error, double growth) {
    if (!(error >= 0 && growth >= 0 && Double.isFinite(error + growth))) {
      throw new IllegalArgumentException(
          "an error and its growth must be finite and 0 or more, not %s and %s"
              .formatted(error, growth));
    }
    return new JmeView(distance, origin, layers, error, growth, textureSize);
  }

  /** This view with another length than 4 m, and above 0, after which a texture repeats. */
  public JmeView withTextureSize(double metres) {
    if (!(metres > 0 && Double.isFinite(metres))) {
      throw new IllegalArgumentException(
          "a texture's size must be finite and above 0, not " + metres);
    }
    return new JmeView(distance, origin, layers, error, growth, metres);
  }

  /** A point of the world in the engine's coordinates. */
  public Vector3f toJme(double x, double y, double z) {
    return new Vector3f((float) (x - origin[0]), (float) (z - origin[2]), (float) (origin[1] - y));
  }

  /** The world's x, y and z of a point of the engine, in a new array. */
  public double[] toTalus(Vector3f point) {
    return new double[] {origin[0] + point.x, origin[1] - point.z, origin[2] + point.y};
  }

  /** As {@link #toTalus}, for a point around which floats must still be able to hold the world. */
  double[] centre(Vector3f point) {
    if (!(Math.abs(point.x) <= REACH && Math.abs(point.z) <= REACH)) {
      throw new IllegalArgumentException(
          point + " is not within 1,000 km of the view's origin: move that with withOrigin");
    }
    return toTalus(point);
  }

  /** The engine's x, y and z for each of some points. */
  float[] toJme(double[] points) {
    return toJme(points, origin);
  }

  /** The same, measured from another origin. */
  static float[] toJme(double[] points, double[] origin) {
    float[] out = new float[points.length];
    for (int at = 0; at < out.length; at += 3) {
      out[at] = (float) (points[at] - origin[0]);
      out[at + 1] = (float) (points[at + 2] - origin[2]);
      out[at + 2] = (float) (origin[1] - points[at + 1]);
    }
    return out;
  }
}
