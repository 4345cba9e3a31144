package dev.talus.io.internal.geo;

import dev.talus.io.internal.gdal.GdalPrograms;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the text of a {@code .prj} file says, be it WKT 1, WKT 2, Esri's WKT, Arc/Info's keywords or
 * PROJ's parameters.
 *
 * @param system null if it names no horizontal one
 * @param cylindrical whether the projection is one that stretches maps badly
 */
public record ProjectionFile(
    @Nullable CoordinateSystem system, VerticalAxis vertical, boolean cylindrical) {
  public static final ProjectionFile NONE = new ProjectionFile(null, VerticalAxis.UNSTATED, false);

  private static final String PROJECTED = "PROJ(CS|CRS|ECTEDCRS)";
  private static final String GEOGRAPHIC = "GEO(GCS|GCRS|DCRS|GRAPHICCRS|DETICCRS)";
  private static final String LOCAL = "LOCAL_CS|ENG(INEERING)?CRS";
  private static final Pattern WKT = Pattern.compile("[A-Za-z_]++\\s*+[\\[(]");
  private static final Pattern CYLINDRICAL =
      Pattern.compile(
          "(?i)(?!.*(?:transverse|oblique)).*(?:mercator|cylindrical|equirectangular|plate).*");

  /**
   * Reads a text in any of the dialects.
   *
   * @param file where the text is from, if it is a whole file
   * @throws IllegalArgumentException with the cause, if it cannot be understood
   */
  public static ProjectionFile parse(String content, @Nullable Path file) throws IOException {
    String text = content.strip();
    if (text.isEmpty()) {
      return NONE;
    }
    if (WKT.matcher(text).lookingAt()) {
      return ofWkt(text);
    }
    if (!setting(text, "Projection").isEmpty() || !setting(text, "Units").isEmpty()) {
      return ofArcInfo(text, file);
    }
    Matcher heights = Pattern.compile("\\+vunits=(\\S+)").matcher(text);
    return new ProjectionFile(
        CoordinateSystem.named(text)
            .orElseThrow(() -> new IllegalArgumentException("it is in no known form")),
        new VerticalAxis(heights.find() ? Units.ofName(heights.group(1)) : Double.NaN, false),
        false);
  }

  private static ProjectionFile ofWkt(String text) throws IOException {
    Wkt root = Wkt.parse(text);
    Wkt flat = root.find(PROJECTED + "|" + GEOGRAPHIC + "|" + LOCAL).orElse(null);
    if (flat == null) {
      return new ProjectionFile(null, VerticalAxis.in(root), false);
    }
    boolean geographic = flat.keyword().matches(GEOGRAPHIC);
    if (geographic && Math.abs(Math.toDegrees(flat.unit()) - 1) > 1e-6) {
      throw new IllegalArgumentException(
          "its angles are not degrees: convert the map with gdalwarp");
    }
    double unit = geographic || Double.isNaN(flat.unit()) ? 1 : Units.exact(flat.unit());
    CoordinateSystem vague =
        geographic
            ? CoordinateSystem.degreesOn(
                flat.find("SPHEROID|ELLIPSOID").map(shape -> shape.number(1)).orElse(Double.NaN))
            : CoordinateSystem.local(unit);
    CoordinateSystem system =
        flat.keyword().matches(LOCAL) ? vague : identify(flat, text, vague).orElse(vague);
    String method = flat.find("PROJECTION|METHOD").map(node -> node.text(0)).orElse("");
    return new ProjectionFile(system, VerticalAxis.in(root), CYLINDRICAL.matcher(method).matches());
  }

  private static Optional<CoordinateSystem> identify(Wkt flat, String text, CoordinateSystem vague)
      throws IOException {
    Predicate<CoordinateSystem> agrees =
        found -> found.geographic() == vague.geographic() && found.unit() == vague.unit();
    String horizontal = text.replaceFirst("(?s),\\s*VERTCS\\[.*", "");
    int code = flat.code() > 0 ? flat.code() : Epsg.codeOf(flat.text(0));
    Optional<CoordinateSystem> listed =
        code > 0 ? CoordinateSystem.ofCode(code).filter(agrees) : Optional.empty();
    return listed.isPresent() ? listed : askGdal(horizontal, horizontal).filter(agrees);
  }

  private static Optional<CoordinateSystem> askGdal(String system, String wkt) throws IOException {
    int code = SystemLookup.code(system);
    Optional<CoordinateSystem> listed = code > 0 ? CoordinateSystem.ofCode(code) : Optional.empty();
    return listed.isPresent()
        ? listed
        : CoordinateSystem.defined(0, SystemLookup.definition(system), wkt);
  }

  private static ProjectionFile ofArcInfo(String text, @Nullable Path file) throws IOException {
    String projection = setting(text, "Projection");
    String units = setting(text, "Units");
    boolean geographic = projection.equalsIgnoreCase("GEOGRAPHIC");
    if (geographic && !units.matches("(?i)|DD|degrees?")) {
      throw new IllegalArgumentException(
          "its angles are not degrees: convert the map with gdalwarp");
    }
    double unit = geographic || units.isEmpty() ? 1 : arcInfoUnit(units);
    String heights = setting(text, "Zunits");
    VerticalAxis vertical =
        heights.matches("(?i)|NO(NE)?")
            ? VerticalAxis.UNSTATED
            : new VerticalAxis(arcInfoUnit(heights), false);
    Optional<CoordinateSystem> found =
        file == null ? Optional.empty() : askGdal(GdalPrograms.argument(file), "");
    return new ProjectionFile(
        found
            .filter(system -> system.geographic() == geographic && system.unit() == unit)
            .orElse(
                geographic ? CoordinateSystem.degreesOn(Double.NaN) : CoordinateSystem.local(unit)),
        vertical,
        CYLINDRICAL.matcher(projection).matches());
  }

  private static String setting(String text, String key) {
    Matcher line = Pattern.compile("(?im)^\\h*+" + key + "\\h++(\\S++)").matcher(text);
    return line.find() ? line.group(1) : "";
  }

  /** A number is units to the metre, and feet are the survey's. */
  private static double arcInfoUnit(String name) {
    double metres =
        name.matches("\\d+(\\.\\d+)?")
            ? Units.exact(1 / Double.parseDouble(name))
            : name.equalsIgnoreCase("feet") ? Units.SURVEY_FOOT : Units.ofName(name);
    if (!Double.isFinite(metres)) {
      throw new IllegalArgumentException("the unit " + Words.quote(name) + " is not known");
    }
    return metres;
  }
}
