package dev.talus.io.internal.geo;

import java.util.regex.Pattern;
import org.locationtech.proj4j.Proj4jException;
import org.locationtech.proj4j.ProjCoordinate;
import org.locationtech.proj4j.datum.Ellipsoid;
import org.locationtech.proj4j.geodesic.Geodesic;
import org.locationtech.proj4j.proj.Projection;

/**
 * The metres on the ground in one unit of a map, along each axis.
 *
 * @param stretched whether the map's own coordinates would give wrong distances
 */
public record GroundScale(double x, double y, boolean stretched) {
  /** Mercator and its kin are true only along a line, and nobody surveys in them. */
  private static final double MOST_CYLINDRICAL_ERROR = 0.001;

  /** National and continental grids accept this much, and their users expect the coordinates. */
  private static final double MOST_ERROR = 0.05;

  private static final Pattern CYLINDRICAL =
      Pattern.compile("\\+proj=(?:merc|eqc|cea|mill|gall)\\b");

  public static GroundScale at(CoordinateSystem system, double x, double y) {
    GroundScale nominal = new GroundScale(system.unit(), system.unit(), false);
    if (!system.isDefined()) {
      return nominal;
    }
    Projection projection = system.library().getProjection();
    if (system.geographic()) {
      return ofDegrees(projection.getEllipsoid(), y);
    }
    try {
      double half = 50 / system.unit();
      double alongX = metresAcross(projection, x, y, half, 0) / (2 * half);
      double alongY = metresAcross(projection, x, y, 0, half) / (2 * half);
      double error =
          Math.max(Math.abs(alongX / system.unit() - 1), Math.abs(alongY / system.unit() - 1));
      double most =
          CYLINDRICAL.matcher(system.definition()).find() ? MOST_CYLINDRICAL_ERROR : MOST_ERROR;
      return error > most && alongX > 0 && alongY > 0
          ? new GroundScale(alongX, alongY, true)
          : nominal;
    } catch (Proj4jException | IllegalStateException _) {
      // The position is off the globe, or the projection has no inverse.
      return nominal;
    }
  }

  private static GroundScale ofDegrees(Ellipsoid shape, double latitude) {
    double sine = StrictMath.sin(Math.toRadians(latitude));
    double squashed = shape.getEccentricitySquared();
    double w = 1 - squashed * sine * sine;
    double degree = Math.toRadians(shape.getA() / Math.sqrt(w));
    return new GroundScale(
        degree * StrictMath.cos(Math.toRadians(latitude)), degree * (1 - squashed) / w, true);
  }

  private static double metresAcross(
      Projection projection, double x, double y, double dx, double dy) {
    ProjCoordinate from =
        projection.inverseProject(new ProjCoordinate(x - dx, y - dy), new ProjCoordinate());
    ProjCoordinate to =
        projection.inverseProject(new ProjCoordinate(x + dx, y + dy), new ProjCoordinate());
    Ellipsoid shape = projection.getEllipsoid();
    double flattening = 1 - Math.sqrt(1 - shape.getEccentricitySquared());
    return new Geodesic(shape.getA(), flattening).Inverse(from.y, from.x, to.y, to.x).s12;
  }
}
