package dev.talus.io.internal.terrain.prepare;

import dev.talus.io.internal.geo.Reprojection;
import dev.talus.io.internal.terrain.Georeference;

/** Takes the indices of one raster to those of another. Both may have fractions. */
public interface IndexMap {
  /** Gives NaN where the other raster's coordinate system has no such place. */
  double[] apply(double i, double j);

  static IndexMap between(Georeference from, Georeference to) {
    Reprojection reprojection = new Reprojection(from.system(), to.system(), to.middleX());
    return (i, j) -> {
      double[] position = {from.x(i), from.y(j)};
      reprojection.apply(position);
      return new double[] {
        (position[0] - to.west()) / to.cellX(), (position[1] - to.south()) / to.cellY()
      };
    };
  }

  /** The least i and j and the greatest i and j that a rectangle goes to, found from a lattice. */
  default double[] bounds(double i0, double j0, double i1, double j1) {
    int steps = 32;
    double[] bounds = {Double.MAX_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, -Double.MAX_VALUE};
    for (int r = 0; r <= steps; r++) {
      for (int c = 0; c <= steps; c++) {
        double[] at = apply(i0 + (i1 - i0) * c / steps, j0 + (j1 - j0) * r / steps);
        for (int axis = 0; axis < 2 && !Double.isNaN(at[axis]); axis++) {
          bounds[axis] = Math.min(bounds[axis], at[axis]);
          bounds[axis + 2] = Math.max(bounds[axis + 2], at[axis]);
        }
      }
    }
    return bounds;
  }
}
