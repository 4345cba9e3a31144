package dev.talus.io.internal.terrain.tiff;

import com.google.gson.JsonParser;
import dev.talus.io.Setting;
import dev.talus.io.internal.gdal.GdalPrograms;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.ProjectionFile;
import dev.talus.io.internal.geo.Units;
import dev.talus.io.internal.geo.VerticalAxis;
import dev.talus.io.internal.terrain.MapMetadata;
import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.PixelFrame;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.UnreadRaster;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a GeoTIFF's tags say about its place and its units. */
final class GeoKeys {
  static final int MODEL = 1024;
  static final int RASTER = 1025;
  static final int GEOGRAPHIC_SYSTEM = 2048;
  static final int PROJECTION = 3072;
  static final int PROJECTION_CITATION = 3073;
  static final int LINEAR_UNIT = 3076;
  static final int MODEL_PROJECTED = 1;
  static final int MODEL_GEOGRAPHIC = 2;
  static final int RASTER_AREA = 1;
  static final int USER_DEFINED = 32767;

  /** How Esri and GDAL put well-known text into a citation. */
  static final String WKT_PREFIX = "ESRI PE String = ";

  private static final int ANGULAR_UNIT = 2054;
  private static final int RADIUS = 2057;
  private static final int CONVERSION = 3074;
  private static final int METHOD = 3075;
  private static final int LINEAR_UNIT_METRES = 3077;
  private static final int VERTICAL_SYSTEM = 4096;
  private static final int VERTICAL_UNIT = 4099;
  private static final int RASTER_POINT = 2;

  /** GeoTIFF 1.0 took the codes up to here, of ellipsoids and datums, as systems of heights. */
  private static final int LAST_OLD_VERTICAL = 5106;

  /** The codes of the degree, and 0 for a file that names no unit. */
  private static final Set<Integer> DEGREES = Set.of(0, 9102, 9122, USER_DEFINED);

  /** The methods Mercator, equirectangular, Miller and cylindrical equal area. */
  private static final Set<Integer> CYLINDRICAL = Set.of(7, 17, 20, 28);

  private final TerrainInput input;
  private final TiffTags tags;
  private final MapMetadata metadata;
  private final Map<Integer, Double> keys = new HashMap<>();

  GeoKeys(TerrainInput input, TiffTags tags) throws IOException {
    this.input = input;
    this.tags = tags;
    metadata = new MapMetadata(input);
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
  }

  MapMetadata metadata() throws IOException {
    metadata.frame = frame();
    metadata.projection =
        new ProjectionFile(system(), vertical(), CYLINDRICAL.contains(key(METHOD)));
    metadata.stored = scaling();
    metadata.unitName = item("unittype").orElse("");
    metadata.noData = tags.has(TiffTags.NO_DATA) ? NoData.parse(tags.text(TiffTags.NO_DATA)) : null;
    return metadata;
  }

  private @Nullable PixelFrame frame() throws IOException {
    double centre = key(RASTER) == RASTER_POINT ? 0 : 0.5;
    double[] scale = tags.numbers(TiffTags.PIXEL_SCALE);
    double[] tie = tags.numbers(TiffTags.TIE_POINTS);
    double[] m = tags.numbers(TiffTags.TRANSFORMATION);
    if (scale.length >= 2 && tie.length >= 6) {
      return PixelFrame.of(
          input,
          scale[0],
          0,
          0,
          -scale[1],
          tie[3] + (centre - tie[0]) * scale[0],
          tie[4] - (centre - tie[1]) * scale[1]);
    }
    if (m.length == 16) {
      return PixelFrame.of(
          input, m[0], m[4], m[1], m[5], m[3] + centre * m[0], m[7] + centre * m[5]);
    }
    if (tie.length > 6) {
      throw UnreadRaster.turned(input);
    }
    return null;
  }

  private int key(int id) {
    return keys.getOrDefault(id, 0.0).intValue();
  }

  private @Nullable CoordinateSystem system() throws IOException {
    boolean geographic = key(MODEL) == MODEL_GEOGRAPHIC;
    if (geographic && !DEGREES.contains(key(ANGULAR_UNIT))) {
      throw input.refusal("has angles that are not degrees: convert it with gdalwarp");
    }
    double unit = geographic ? 1 : linearUnit();
    int code = key(geographic ? GEOGRAPHIC_SYSTEM : PROJECTION);
    boolean coded = code > 0 && code < USER_DEFINED;
    Predicate<CoordinateSystem> agrees =
        system ->
            (system.geographic() == geographic || key(MODEL) == USER_DEFINED)
                && !(Math.abs(system.unit() / unit - 1) > 1e-9);
    Optional<CoordinateSystem> listed = coded ? CoordinateSystem.ofCode(code) : Optional.empty();
    Optional<CoordinateSystem> found = listed.filter(agrees);
    if (found.isEmpty()
        && (geographic
            || coded
            || key(CONVERSION) > 0
            || key(METHOD) > 0
            || citedWkt().isPresent())) {
      Optional<String> cited = citedWkt();
      found =
          Optional.ofNullable(
                  metadata.parse(cited.isPresent() ? cited.get() : wktByGdal(), null).system())
              .filter(agrees);
    }
    if (found.isPresent()) {
      return found.get();
    }
    if (geographic) {
      return CoordinateSystem.degreesOn(keys.getOrDefault(RADIUS, Double.NaN));
    }
    return Double.isNaN(unit)
        ? null
        : new CoordinateSystem(coded && listed.isEmpty() ? code : 0, "", "", false, unit);
  }

  private Optional<String> citedWkt() throws IOException {
    return Pattern.compile(WKT_PREFIX + "([^|]+)")
        .matcher(tags.text(TiffTags.GEO_TEXT))
        .results()
        .findFirst()
        .map(cited -> cited.group(1));
  }

  /** A system without a code is spread over dozens of keys. Nothing, if GDAL is not there. */
  private String wktByGdal() throws IOException {
    GdalPrograms gdal = GdalPrograms.installed().orElse(null);
    if (gdal == null) {
      return "";
    }
    String output =
        gdal.run(
                List.of(
                    "gdalinfo",
                    "-json",
                    "-nomd",
                    "-if",
                    "GTiff",
                    GdalPrograms.argument(input.data())))
            .output();
    // Warnings may stand around the JSON.
    Matcher wkt = Pattern.compile("(?m)^\\s*\"wkt\":(\".*\")").matcher(output);
    return wkt.find() ? JsonParser.parseString(wkt.group(1)).getAsString() : "";
  }

  private double linearUnit() throws IOException {
    int code = key(LINEAR_UNIT);
    double metres =
        code == USER_DEFINED
            ? keys.getOrDefault(LINEAR_UNIT_METRES, Double.NaN)
            : Units.ofCode(code);
    if (code != 0 && Double.isNaN(metres)) {
      throw input.refusal(
          "is in the unknown unit %s: convert it to metres with gdalwarp".formatted(code));
    }
    return metres;
  }

  private VerticalAxis vertical() throws IOException {
    int code = key(VERTICAL_SYSTEM);
    double unit = Units.ofCode(key(VERTICAL_UNIT));
    boolean vague = code == 0 || code == USER_DEFINED || (code > 5000 && code <= LAST_OLD_VERTICAL);
    Optional<VerticalAxis> listed =
        vague ? Optional.of(VerticalAxis.UNSTATED) : VerticalAxis.ofCode(code);
    if (listed.isEmpty() && Double.isNaN(unit) && input.given().heightUnit() == null) {
      throw input.refusal(
          "has heights in the unknown system EPSG:%s: give %s"
              .formatted(code, Hint.of(Setting.HEIGHT_UNIT)));
    }
    VerticalAxis axis = listed.orElse(VerticalAxis.UNSTATED);
    return Double.isNaN(unit) ? axis : new VerticalAxis(unit, axis.down());
  }

  /** The first band's own scale and offset. */
  private Scaling scaling() throws IOException {
    double[] scale = tags.numbers(TiffTags.PIXEL_SCALE);
    double[] tie = tags.numbers(TiffTags.TIE_POINTS);
    // With a system of heights, the third axis of the tie point holds the scale and the offset.
    Scaling tied =
        keys.containsKey(VERTICAL_SYSTEM) && scale.length >= 3 && tie.length >= 6 && scale[2] != 0
            ? new Scaling(scale[2], tie[5] - tie[2] * scale[2])
            : Scaling.NONE;
    return new Scaling(
        item("scale").map(Double::parseDouble).orElse(tied.scale()),
        item("offset").map(Double::parseDouble).orElse(tied.offset()));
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
