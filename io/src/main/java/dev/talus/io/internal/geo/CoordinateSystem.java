package dev.talus.io.internal.geo;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.locationtech.proj4j.CRSFactory;
import org.locationtech.proj4j.CoordinateReferenceSystem;
import org.locationtech.proj4j.datum.Ellipsoid;

/**
 * A horizontal coordinate system, as far as it is known. The unit always is.
 *
 * @param code its EPSG code, or 0
 * @param definition parameters that Proj4J can compute with, or nothing
 * @param wkt the text that it came from, if it has no code
 * @param unit the metres in a unit of a projected system; a geographic one is in degrees
 */
public record CoordinateSystem(
    int code, String definition, String wkt, boolean geographic, double unit) {
  /** Metres, from nowhere in particular. */
  public static final CoordinateSystem LOCAL = local(1);

  public static final CoordinateSystem WGS84 =
      new CoordinateSystem(4326, "+proj=longlat +datum=WGS84 +no_defs", "", true, 1);

  private static final Pattern CODE = Pattern.compile("(?i)(?:EPSG:+)?\\s*(\\d{4,6})");

  /** What concerns heights or names other files. Proj4J knows none of it. */
  private static final Pattern UNUSED =
      Pattern.compile(
          "\\s*\\+(?:type|vunits|vto_meter|geoidgrids|geoid_crs|init|nadgrids(?!=@null))=\\S*");

  /** Proj4J lacks NAD27's shift grids, and would be up to 100 m off. This is EPSG:1173. */
  private static final String NAD27_SHIFT = "+ellps=clrk66 +towgs84=-8,160,176";

  public static CoordinateSystem local(double unit) {
    return new CoordinateSystem(0, "", "", false, unit);
  }

  /** By a code such as EPSG:32633, or by PROJ's parameters. */
  public static Optional<CoordinateSystem> named(String name) throws IOException {
    Matcher code = CODE.matcher(name.strip());
    return code.matches() ? ofCode(Integer.parseInt(code.group(1))) : defined(0, name.strip(), "");
  }

  public static Optional<CoordinateSystem> ofCode(int code) throws IOException {
    String definition = Epsg.definition(code);
    return defined(
        code, definition.isEmpty() ? SystemLookup.definition("EPSG:" + code) : definition, "");
  }

  /** Empty if Proj4J cannot compute with the parameters. */
  public static Optional<CoordinateSystem> defined(int code, String parameters, String wkt) {
    String definition =
        UNUSED.matcher(parameters).replaceAll("").replace("+datum=NAD27", NAD27_SHIFT);
    if (!definition.contains("+proj=") || definition.contains("+proj=geocent")) {
      return Optional.empty();
    }
    try {
      CoordinateReferenceSystem system = new CRSFactory().createFromParameters("", definition);
      boolean geographic = system.isGeographic();
      double unit = geographic ? 1 : Units.exact(1 / system.getProjection().getFromMetres());
      return Optional.of(new CoordinateSystem(code, definition, wkt, geographic, unit));
    } catch (RuntimeException _) {
      // Bad parameters give all kinds of exception.
      return Optional.empty();
    }
  }

  /** Longitude and latitude on a body of this radius, whose datum is not known. */
  public static CoordinateSystem degreesOn(double radius) {
    boolean earth = !(Math.abs(radius / Ellipsoid.WGS84.getA() - 1) > 0.01);
    String shape = earth ? "+ellps=WGS84" : "+a=%s +b=%s".formatted(radius, radius);
    return new CoordinateSystem(0, "+proj=longlat " + shape, "", true, 1);
  }

  /** Whether positions in it can be found on Earth. */
  public boolean isDefined() {
    return !definition.isEmpty();
  }

  /** What {@link #named} takes. */
  public String name() {
    return code > 0 ? "EPSG:" + code : definition;
  }

  public boolean isSameAs(CoordinateSystem other) {
    return name().equals(other.name()) && unit == other.unit;
  }

  CoordinateReferenceSystem library() {
    return new CRSFactory().createFromParameters(name(), definition);
  }
}
