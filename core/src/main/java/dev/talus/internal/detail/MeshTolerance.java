package dev.talus.internal.detail;

/** How closely a mesh follows the terrain. Lengths are metres. */
public record MeshTolerance(
    double error, Viewpoint viewpoint, boolean exactOutline, boolean materials) {

  /** Beyond {@code near}, the error may grow by {@code growth} for each metre from (x, y). */
  public record Viewpoint(double x, double y, double near, double growth) {
    public static final Viewpoint NONE = new Viewpoint(0, 0, 0, 0);
  }

  /** The least error that is allowed anywhere in a circle. */
  public double allowed(double x, double y, double radius) {
    if (viewpoint.growth == 0) {
      return error;
    }
    double dx = x - viewpoint.x;
    double dy = y - viewpoint.y;
    double beyond = Math.sqrt(dx * dx + dy * dy) - radius - viewpoint.near;
    return error + viewpoint.growth * Math.max(0, beyond);
  }
}
