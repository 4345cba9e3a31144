package dev.talus.internal.ray;

import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.RayFrame;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.surface.CellCorners;
import dev.talus.internal.surface.Cells;

/** Casts rays at the rim of a grid that clamps: see {@link CellCorners}. */
final class RimCaster {
  /** In cells: covers the rounding of a position. */
  private static final double SLACK = 1e-6;

  private final Transform world = Transform.of(Pose.IDENTITY);
  private final RayFrame frame = new RayFrame();
  private final CellCorners cell = new CellCorners();
  private final double[] corners = new double[Triangles.DOUBLES];

  static boolean covers(Cells cells, double x, double y) {
    double u = cells.u(x);
    double v = cells.v(y);
    return cells.clamps()
        && Math.min(u, v) >= 0
        && Math.max(u - cells.columns, v - cells.rows) >= 0
        && Math.max(u - cells.columns, v - cells.rows) <= 1;
  }

  /** Shortens a ray to its first hit on the rim, if it has one. */
  void cast(Cells cells, Ray ray) {
    double u = cells.u(ray.x);
    double v = cells.v(ray.y);
    double speedU = ray.dx * cells.perX;
    double speedV = ray.dy * cells.perY;
    cross(cells, ray, true, u - cells.columns, speedU, v, speedV);
    cross(cells, ray, false, v - cells.rows, speedV, u, speedU);
  }

  /** Tests the last column or row, which lies from 0 to 1 across. */
  private void cross(
      Cells cells,
      Ray ray,
      boolean column,
      double across,
      double speed,
      double along,
      double drift) {
    double pace = Math.abs(speed) > 1e-100 ? 1 / speed : 1e100;
    double near = (-SLACK - across) * pace;
    double far = (1 + SLACK - across) * pace;
    double in = Math.max(0, Math.min(near, far));
    double out = Math.min(ray.range, Math.max(near, far));
    if (!(in <= out)) {
      return;
    }
    double from = along + drift * (drift > 0 ? in : out);
    double to = along + drift * (drift > 0 ? out : in);
    int last = (int) Math.min(Math.floor(to + SLACK), column ? cells.rows : cells.columns);
    frame.set(world, 0, 0, 0, ray.dx, ray.dy, ray.dz);
    for (int n = Math.max(0, (int) (from - SLACK)); n <= last; n++) {
      if (cell.load(cells, column ? cells.columns : n, column ? n : cells.rows)) {
        meet(cells, ray, 0);
        meet(cells, ray, 1);
      }
    }
  }

  private void meet(Cells cells, Ray ray, int half) {
    cell.triangle(cells, half, ray.x, ray.y, ray.z, corners);
    double distance = frame.distance(corners, 0, 3, 6);
    if (distance < ray.range || (distance == ray.range && !ray.hit)) {
      ray.hitGround(distance, corners);
    }
  }
}
