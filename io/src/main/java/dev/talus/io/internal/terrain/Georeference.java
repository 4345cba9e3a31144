package dev.talus.io.internal.terrain;

import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Where a map lies, in the units of its file.
 *
 * @param west the x of the south-west sample, which is the centre of its pixel
 * @param south its y
 */
public record Georeference(double west, double south, double cellX, double cellY) {
  // WGS 84
  public static final double EQUATOR_RADIUS = 6_378_137;
  private static final double ECCENTRICITY_SQUARED = 6.69437999014e-3;

  /** Few surveys have cells under 0.1 m, and few maps in degrees have cells over 11 km. */
  private static final double GREATEST_GUESSED_DEGREES = 0.1;

  private static final Pattern GEOGRAPHIC =
      Pattern.compile(
          "(?is)\\A\\s*(?:COMP\\w+\\[\"[^\"]*\"\\s*,\\s*)?GEO(?:GCS|GCRS|DCRS)|Projection\\s+GEOGRAPHIC");

  /** For a file that does not name its units: by its {@code .prj} file, or else by its numbers. */
  public Grid inUnknownUnits(TerrainInput input, Grid grid) throws IOException {
    String projection = Objects.requireNonNullElse(input.sidecar("prj"), "");
    if (GEOGRAPHIC.matcher(projection).find()) {
      return inDegrees(input, grid);
    }
    double metres = Units.ofProjectionFile(projection);
    if (!Double.isNaN(metres)) {
      return inUnitsOf(metres, input, grid);
    }
    boolean degrees = looksLikeDegrees(grid.columns(), grid.rows());
    input.note(
        "the file names no units, so its positions are taken as "
            + (degrees ? "degrees" : "metres"));
    return degrees ? inDegrees(input, grid) : inUnitsOf(1, input, grid);
  }

  static boolean namesOtherUnitsThanMetres(String projection) {
    double metres = Units.ofProjectionFile(projection);
    return GEOGRAPHIC.matcher(projection).find() || (!Double.isNaN(metres) && metres != 1);
  }

  public boolean looksLikeDegrees(int columns, int rows) {
    boolean local = Math.abs(west) <= cellX && Math.abs(south) <= cellY;
    return !local && Math.max(cellX, cellY) < GREATEST_GUESSED_DEGREES && onTheGlobe(columns, rows);
  }

  public Grid inUnitsOf(double metres, TerrainInput input, Grid grid) throws IOException {
    if (metres != 1) {
      input.note(
          "positions are in units of %s m, and became metres; heights whose unit is not named are kept, unless %s is given"
              .formatted(Metres.rounded(metres), Hint.of(Setting.SCALE)));
    }
    return place(input, grid, west * metres, south * metres, cellX * metres, cellY * metres);
  }

  public Grid inDegrees(TerrainInput input, Grid grid) throws IOException {
    return inDegrees(input, grid, EQUATOR_RADIUS);
  }

  /** A radius far from the Earth's is that of another body, which is taken as a sphere. */
  public Grid inDegrees(TerrainInput input, Grid grid, double radius) throws IOException {
    if (!onTheGlobe(grid.columns(), grid.rows())) {
      throw input.refusal(
          "is in degrees, but its corner %s or its size is off the globe"
              .formatted(Metres.point(west, south)));
    }
    double latitude = south + cellY * (grid.rows() - 1) / 2;
    double sine = StrictMath.sin(Math.toRadians(latitude));
    double squashed = Math.abs(radius / EQUATOR_RADIUS - 1) < 0.01 ? ECCENTRICITY_SQUARED : 0;
    double w = 1 - squashed * sine * sine;
    double primeVertical = radius / Math.sqrt(w);
    double x = Math.toRadians(cellX) * primeVertical * StrictMath.cos(Math.toRadians(latitude));
    double y = Math.toRadians(cellY) * primeVertical * (1 - squashed) / w;
    Grid placed = place(input, grid, 0, 0, x, y);
    input.note(
        "the map is in degrees from longitude %s, latitude %s; its cells are %s x %s m at its middle latitude, %s"
            .formatted(
                Metres.rounded(west),
                Metres.rounded(south),
                Metres.rounded(x),
                Metres.rounded(y),
                Metres.rounded(latitude)));
    return placed;
  }

  private boolean onTheGlobe(int columns, int rows) {
    return west >= -181
        && west + cellX * (columns - 1) <= 361
        && south >= -91
        && south + cellY * (rows - 1) <= 91;
  }

  private static Grid place(
      TerrainInput input, Grid grid, double x, double y, double stepX, double stepY)
      throws IOException {
    if (!(stepX > 0 && stepY > 0)) {
      throw input.refusal(
          "has cells of %s x %s, and they must be above 0"
              .formatted(Metres.text(stepX), Metres.text(stepY)));
    }
    try {
      return grid.withStep(stepX, stepY).withOrigin(x, y);
    } catch (IllegalArgumentException e) {
      throw input.refusal("cannot be placed: " + e.getMessage());
    }
  }
}
