package dev.talus.internal.geometry;

/**
 * A ray as it runs through one mesh, for measuring the distance to its triangles without moving
 * them into the world.
 */
public final class RayFrame {
  private static final int SIDEWAYS = 0;
  private static final int UPWARDS = 3;
  private static final int ALONG = 6;

  /** Two directions across the ray and its own, each as {@link Transform#project} gives it. */
  private final double[] axes = new double[9];

  private double x;
  private double y;
  private double z;

  /** From a ray of the world, with a unit direction. */
  public void set(
      Transform mesh, double fromX, double fromY, double fromZ, double dx, double dy, double dz) {
    x = mesh.meshX(fromX, fromY, fromZ);
    y = mesh.meshY(fromX, fromY, fromZ);
    z = mesh.meshZ(fromX, fromY, fromZ);
    double level = Math.sqrt(dx * dx + dy * dy);
    double per = 1 / level;
    double acrossX = level > 1e-100 ? -dy * per : 1;
    double acrossY = level > 1e-100 ? dx * per : 0;
    mesh.project(acrossX, acrossY, 0, axes, SIDEWAYS);
    mesh.project(-acrossY * dz, acrossX * dz, level, axes, UPWARDS);
    mesh.project(dx, dy, dz, axes, ALONG);
  }

  /** Metres along the ray to the triangle whose corners start at a, b and c, or NaN for a miss. */
  public double distance(double[] v, int a, int b, int c) {
    double distance =
        LineTriangle.touch(
            part(SIDEWAYS, v, a),
            part(UPWARDS, v, a),
            part(ALONG, v, a),
            part(SIDEWAYS, v, b),
            part(UPWARDS, v, b),
            part(ALONG, v, b),
            part(SIDEWAYS, v, c),
            part(UPWARDS, v, c),
            part(ALONG, v, c));
    return distance >= -LineTriangle.SEAM ? Math.max(0, distance) : Double.NaN;
  }

  private double part(int axis, double[] v, int at) {
    return (v[at] - x) * axes[axis]
        + (v[at + 1] - y) * axes[axis + 1]
        + (v[at + 2] - z) * axes[axis + 2];
  }
}
