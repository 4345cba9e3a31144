package dev.talus.io.internal.geo;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.locationtech.proj4j.CoordinateTransform;
import org.locationtech.proj4j.CoordinateTransformFactory;
import org.locationtech.proj4j.Proj4jException;
import org.locationtech.proj4j.ProjCoordinate;

/** Takes positions from one coordinate system to another. For one thread. */
public final class Reprojection {
  private final @Nullable CoordinateTransform transform;
  private final boolean fromDegrees;
  private final boolean toDegrees;
  private final double nearLongitude;

  /**
   * Both systems must be defined, or the same. Longitudes come out within 180° of the one given.
   */
  public Reprojection(CoordinateSystem from, CoordinateSystem to, double nearLongitude) {
    transform =
        from.isSameAs(to)
            ? null
            : new CoordinateTransformFactory().createTransform(from.library(), to.library());
    toDegrees = to.geographic();
    this.nearLongitude = nearLongitude;
    fromDegrees = from.geographic();
  }

  /** Replaces an x and a y, by NaN where the other system has no such place. */
  public void apply(double[] position) {
    if (transform != null) {
      try {
        double x = fromDegrees ? Math.IEEEremainder(position[0], 360) : position[0];
        ProjCoordinate moved =
            transform.transform(new ProjCoordinate(x, position[1]), new ProjCoordinate());
        boolean found = Double.isFinite(moved.x) && Double.isFinite(moved.y);
        position[0] = found ? moved.x : Double.NaN;
        position[1] = found ? moved.y : Double.NaN;
      } catch (Proj4jException | IllegalStateException _) {
        Arrays.fill(position, Double.NaN);
      }
    }
    if (toDegrees) {
      position[0] -= 360 * Math.rint((position[0] - nearLongitude) / 360);
    }
  }
}
