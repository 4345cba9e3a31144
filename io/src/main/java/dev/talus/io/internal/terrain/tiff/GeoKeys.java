package dev.talus.io.internal.terrain.tiff;

import dev.talus.Grid;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.Units;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a GeoTIFF, or a TIFF's world file, says about its place and its units. */
final class GeoKeys {
  static final int MODEL = 1024;
  static final int RASTER = 1025;
  static final int PROJECTION = 3072;
  static final int LINEAR_UNIT = 3076;

  static final int MODEL_PROJECTED = 1;
  static final int RASTER_AREA = 1;
  static final int USER_DEFINED = 32767;

  private static final int ANGULAR_UNIT = 2054;
  private static final int RADIUS = 2057;
  private static final int LINEAR_UNIT_METRES = 3077;
  private static final int VERTICAL_SYSTEM = 4096;
  private static final int VERTICAL_UNIT = 4099;
  private static final int MODEL_GEOGRAPHIC = 2;
  private static final int RASTER_POINT = 2;
  private static final int WEB_MERCATOR = 3857;

  /** The codes of the degree, and 0 for a file that names no unit. */
  private static final Set<Integer> DEGREES = Set.of(0, 9102, 9122, USER_DEFINED);

  /** The position of the centre of the file's first pixel, and the steps to the next ones. */
  private record Frame(double x, double y, double stepX, double stepY) {}

  private final TerrainInput input;
  private final TiffTags tags;
  private final Map<Integer, Double> keys = new HashMap<>();
  private final @Nullable Frame frame;

  /** The metres in a unit of the positions, or NaN. */
  private final double unit;

  GeoKeys(TerrainInput input, TiffTags tags) throws IOException {
    this.input = input;
    this.tags = tags;
    double[] directory = tags.numbers(TiffTags.GEO_KEYS);
    double[] doubles = tags.numbers(TiffTags.GEO_DOUBLES);
    // After a header, each key is its id, the tag that holds it, a count, and its value or index.
    for (int at = 4; at + 3 < directory.length; at += 4) {
      if (directory[at + 1] == 0) {
        keys.put((int) directory[at], directory[at + 3]);
      } else if (directory[at + 1] == TiffTags.GEO_DOUBLES) {
        keys.put((int) directory[at], doubles[(int) directory[at + 3]]);
      }
    }
    frame = frame(input, tags, keys.getOrDefault(RASTER, 0.0) == RASTER_POINT ? 0 : 0.5);
    unit = linearUnit();
  }

  private static @Nullable Frame frame(TerrainInput input, TiffTags tags, double centre)
      throws IOException {
    double[] scale = tags.numbers(TiffTags.PIXEL_SCALE);
    double[] tie = tags.numbers(TiffTags.TIE_POINTS);
    double[] matrix = tags.numbers(TiffTags.TRANSFORMATION);
    if (scale.length >= 2 && tie.length >= 6) {
      return new Frame(
          tie[3] + (centre - tie[0]) * scale[0],
          tie[4] - (centre - tie[1]) * scale[1],
          scale[0],
          -scale[1]);
    }
    if (matrix.length == 16) {
      requireUpright(input, matrix[1] == 0 && matrix[4] == 0);
      return new Frame(
          matrix[3] + centre * matrix[0], matrix[7] + centre * matrix[5], matrix[0], matrix[5]);
    }
    requireUpright(input, tie.length <= 6);
    String worldFile = input.sidecar("tfw");
    if (worldFile == null) {
      return null;
    }
    if (!worldFile.matches("\\s*([-+]?[\\d.,]+([eE][-+]?\\d+)?(\\s+|$)){6}")) {
      throw input.refusal("has a .tfw file beside it that is not six numbers");
    }
    double[] terms =
        Stream.of(worldFile.strip().replace(',', '.').split("\\s+"))
            .mapToDouble(Double::parseDouble)
            .toArray();
    requireUpright(input, terms[1] == 0 && terms[2] == 0);
    return new Frame(terms[4], terms[5], terms[0], terms[3]);
  }

  private static void requireUpright(TerrainInput input, boolean upright) throws IOException {
    if (!upright) {
      throw input.refusal(
          "is turned or warped against its coordinates: make it north-up with gdalwarp");
    }
  }

  private int key(int id) {
    return keys.getOrDefault(id, 0.0).intValue();
  }

  boolean placed() {
    return frame != null;
  }

  boolean northFirst() {
    return frame == null || frame.stepY < 0;
  }

  Grid place(Grid grid) throws IOException {
    if (frame == null) {
      return grid;
    }
    double south = northFirst() ? frame.y + frame.stepY * (grid.rows() - 1) : frame.y;
    Georeference georeference =
        new Georeference(frame.x, south, frame.stepX, Math.abs(frame.stepY));
    if (key(MODEL) == MODEL_GEOGRAPHIC) {
      if (!DEGREES.contains(key(ANGULAR_UNIT))) {
        throw input.refusal("has angles that are not degrees: convert it with gdalwarp");
      }
      return georeference.inDegrees(
          input, grid, keys.getOrDefault(RADIUS, Georeference.EQUATOR_RADIUS));
    }
    if (key(PROJECTION) == WEB_MERCATOR) {
      input.note(
          "Web Mercator's coordinates are kept, which overstate distances away from the equator");
    }
    return Double.isNaN(unit)
        ? georeference.inUnknownUnits(input, grid)
        : georeference.inUnitsOf(unit, input, grid);
  }

  private double linearUnit() throws IOException {
    int code = key(LINEAR_UNIT);
    if (code == 0) {
      return key(PROJECTION) == 0 ? Double.NaN : Units.ofProjection(key(PROJECTION));
    }
    double metres =
        code == USER_DEFINED
            ? keys.getOrDefault(LINEAR_UNIT_METRES, Double.NaN)
            : Units.ofCode(code);
    if (Double.isNaN(metres)) {
      throw input.refusal(
          "is in the unknown unit %s: convert it to metres with gdalwarp".formatted(code));
    }
    return metres;
  }

  /** Null unless the world's metres are this system's own coordinates. */
  @Nullable String crs() {
    int code = key(PROJECTION);
    boolean metric = key(MODEL) != MODEL_GEOGRAPHIC && unit == 1;
    return placed() && metric && code > 0 && code < USER_DEFINED ? "EPSG:" + code : null;
  }

  /** The first band's own scale, offset and unit. */
  Scaling heights() throws IOException {
    double[] scale = tags.numbers(TiffTags.PIXEL_SCALE);
    double[] tie = tags.numbers(TiffTags.TIE_POINTS);
    // With a system of heights, the third axis of the tie point holds the scale and the offset.
    Scaling tied =
        keys.containsKey(VERTICAL_SYSTEM) && scale.length >= 3 && tie.length >= 6 && scale[2] != 0
            ? new Scaling(scale[2], tie[5] - tie[2] * scale[2])
            : Scaling.NONE;
    double metres =
        DoubleStream.of(
                Units.ofCode(key(VERTICAL_UNIT)),
                Units.ofVerticalSystem(key(VERTICAL_SYSTEM)),
                Units.ofName(item("unittype").orElse("")))
            .filter(Double::isFinite)
            .findFirst()
            .orElse(1);
    Scaling scaling =
        new Scaling(
            item("scale").map(Double::parseDouble).orElse(tied.scale()) * metres,
            item("offset").map(Double::parseDouble).orElse(tied.offset()) * metres);
    if (!scaling.equals(Scaling.NONE)) {
      input.note("the scale that the file states is applied, as " + scaling.hint() + " would be");
    } else if (!input.scaled()) {
      input.note("the values are taken as metres, " + Rows.order(northFirst()));
    }
    return scaling;
  }

  /** GDAL writes each item on a line of its own, always in this form. */
  private Optional<String> item(String role) throws IOException {
    return Pattern.compile("sample=\"0\" role=\"" + role + "\">([^<]{1,64})<")
        .matcher(tags.text(TiffTags.GDAL_METADATA))
        .results()
        .findFirst()
        .map(item -> item.group(1));
  }
}
