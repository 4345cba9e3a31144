package dev.talus.internal.ray;

import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.surface.CellCorners;
import dev.talus.internal.surface.Cells;

/**
 * Settles a ray that starts within {@link Touch#GAP} of the terrain. It hits at once if it goes
 * into the ground, and is otherwise put just above it.
 */
final class GroundStart {
  /** In metres: on a fold or a border, the triangle that counts is the one this far ahead. */
  private static final double AHEAD = 1e-7;

  private final CellCorners cell = new CellCorners();
  private final Facet facet = new Facet();

  /** Whether the ray starts on the ground. It has then hit, or may have been moved. */
  boolean settle(Cells cells, Ray ray) {
    ray.groundSettled = true;
    double u = cells.u(ray.x) + ray.dx * cells.perX * AHEAD;
    double v = cells.v(ray.y) + ray.dy * cells.perY * AHEAD;
    int columns = cells.columns + CellCorners.rim(cells);
    int rows = cells.rows + CellCorners.rim(cells);
    if (!(u >= 0 && u <= columns && v >= 0 && v <= rows)
        || !cell.load(cells, Math.min((int) u, columns - 1), Math.min((int) v, rows - 1))) {
      return false;
    }
    cell.triangle(cells, cell.half(cells, u, v), ray.x, ray.y, ray.z, facet.corners);
    if (!facet.measure() || Math.abs(facet.height) > Touch.GAP) {
      return false;
    }
    if (ray.goesInto(facet)) {
      ray.hitGround(0, facet.corners);
    } else {
      ray.leave(facet.nx, facet.ny, facet.nz, facet.height);
    }
    return true;
  }
}
