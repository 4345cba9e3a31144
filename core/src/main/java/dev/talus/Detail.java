package dev.talus;

import dev.talus.internal.detail.MeshTolerance;
import dev.talus.internal.detail.MeshTolerance.Viewpoint;

/**
 * How closely a mesh of the terrain follows it. Immutable.
 *
 * <p>The error is the vertical distance between mesh and terrain, and the bound holds at every
 * point, not only at samples. Holes and cells without data keep their exact outlines at any error.
 *
 * <p>Methods throw {@link IllegalArgumentException} for a number that is not finite, and for a
 * negative error, distance or growth.
 */
public final class Detail {
  final MeshTolerance tolerance;

  private Detail(MeshTolerance tolerance) {
    this.tolerance = tolerance;
  }

  /** At most {@code error} metres off. At 0 the mesh has both triangles of every cell. */
  public static Detail within(double error) {
    return new Detail(new MeshTolerance(size("an error", error), Viewpoint.NONE, true, true));
  }

  /**
   * This detail with an error that grows with the horizontal distance d from (x, y), alike in all
   * directions: {@code error + growth * max(0, d - near)}.
   *
   * @param near metres within which the error does not grow
   * @param growth metres of error for each metre beyond; 0.001 is about a pixel on a screen
   */
  public Detail withViewpoint(double x, double y, double near, double growth) {
    Arguments.requirePosition(x, y);
    Viewpoint viewpoint = new Viewpoint(x, y, size("a distance", near), size("a growth", growth));
    return new Detail(
        new MeshTolerance(
            tolerance.error(), viewpoint, tolerance.exactOutline(), tolerance.materials()));
  }

  /**
   * Whether every sample is kept where the mesh ends and the grid goes on. By default it is, so
   * that neighbouring meshes meet without a crack whatever their errors. A mesh that is shown alone
   * has fewer triangles without.
   */
  public Detail withExactOutline(boolean exact) {
    return new Detail(
        new MeshTolerance(tolerance.error(), tolerance.viewpoint(), exact, tolerance.materials()));
  }

  /**
   * Whether each triangle lies on one material and carries it, as by default. Otherwise triangles
   * cross the borders between materials, and all have material 0.
   */
  public Detail withMaterials(boolean materials) {
    return new Detail(
        new MeshTolerance(
            tolerance.error(), tolerance.viewpoint(), tolerance.exactOutline(), materials));
  }

  private static double size(String what, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException(what + " must be finite and 0 or more, not " + value);
    }
    return value + 0.0;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Detail detail && tolerance.equals(detail.tolerance);
  }

  @Override
  public int hashCode() {
    return tolerance.hashCode();
  }

  @Override
  public String toString() {
    return "Detail[error %s, %s, exact outline %s, materials %s]"
        .formatted(
            tolerance.error(),
            tolerance.viewpoint(),
            tolerance.exactOutline(),
            tolerance.materials());
  }
}
