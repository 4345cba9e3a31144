package dev.talus.io;

import dev.talus.Grid;
import dev.talus.Terrain;
import dev.talus.io.internal.geo.Anchor;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.Reprojection;
import java.io.IOException;
import java.util.Optional;

/**
 * Where a world lies on Earth: it turns longitude and latitude (WGS 84, in degrees) into the
 * world's metres, and back. A world has one if it was imported from a map with a coordinate system,
 * or has the property {@code crs}. It may be used from any thread, also after the world is closed.
 */
public final class Geolocation {
  /** A position in a world, in metres. */
  public record Point(double x, double y) {}

  /** A position on Earth, in degrees east and north. */
  public record LonLat(double longitude, double latitude) {}

  /** Degrees are usually written with six decimals, which is up to 6 cm off. */
  private static final double ROUNDING_METRES = 0.06;

  private final Anchor anchor;
  private final Grid grid;
  private final Reprojection toMap;
  private final Reprojection toEarth;

  private Geolocation(Anchor anchor, Grid grid) {
    this.anchor = anchor;
    this.grid = grid;
    double middle = anchor.mapX((grid.x(grid.firstI()) + grid.x(grid.lastI())) / 2);
    toMap = new Reprojection(CoordinateSystem.WGS84, anchor.system(), middle);
    toEarth = new Reprojection(anchor.system(), CoordinateSystem.WGS84, 0);
  }

  /** That of a snapshot or an edit, or empty if the world has no known place on Earth. */
  public static Optional<Geolocation> of(Terrain terrain) throws IOException {
    return Anchor.stored(terrain.properties())
        .filter(anchor -> anchor.system().isDefined())
        .map(anchor -> new Geolocation(anchor, terrain.grid()));
  }

  /**
   * The coordinate system of the map, as a code such as {@code EPSG:4326} or as PROJ's parameters.
   */
  public String crs() {
    return anchor.system().name();
  }

  /**
   * The world's position at a longitude and a latitude. One that is under 6 cm outside the grid is
   * put on its border. Both numbers are NaN for a place that the map's projection cannot show.
   */
  public synchronized Point toWorld(double longitude, double latitude) {
    if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360)) {
      return new Point(Double.NaN, Double.NaN);
    }
    double[] position = {longitude, latitude};
    toMap.apply(position);
    return new Point(
        ontoBorder(anchor.worldX(position[0]), grid.x(grid.firstI()), grid.x(grid.lastI())),
        ontoBorder(anchor.worldY(position[1]), grid.y(grid.firstJ()), grid.y(grid.lastJ())));
  }

  private static double ontoBorder(double position, double one, double other) {
    double inside = Math.clamp(position, Math.min(one, other), Math.max(one, other));
    return Math.abs(inside - position) < ROUNDING_METRES ? inside : position;
  }

  /** The longitude, from -180 to 180, and the latitude of a world's position in metres. */
  public synchronized LonLat toEarth(double x, double y) {
    double[] position = {anchor.mapX(x), anchor.mapY(y)};
    toEarth.apply(position);
    return new LonLat(position[0], position[1]);
  }
}
