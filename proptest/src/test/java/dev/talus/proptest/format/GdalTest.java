package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static dev.talus.proptest.format.SampleFiles.heights;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.HeightUnit;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.CampaignOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GDAL reads what Talus writes, and Talus reads what GDAL writes. */
@CampaignOnly
class GdalTest {
  private static final Grid GRID =
      Grid.of(301, 230).withStep(10, 10).withOrigin(388_005, 3_948_455);

  /** Whole numbers that fit a byte, with no data in the north-west. */
  private static final float[] HEIGHTS =
      heights(301 * 230, n -> n % 301 < 140 && n / 301 > 150 ? Float.NaN : 1 + (long) n * n % 251);

  @TempDir Path directory;

  private void export(String name, Grid grid, float[] heights) throws IOException {
    try (World world = SampleFiles.create(directory.resolve("world"), grid, heights)) {
      world.edit(edit -> edit.setProperty("crs", "EPSG:32613"));
      try (Snapshot now = world.snapshot()) {
        TerrainFiles.export(now, directory.resolve(name), ExportOptions.defaults());
      }
    }
  }

  private Path translated(String name, String options) throws IOException {
    export("ours.asc", GRID, HEIGHTS);
    Gdal.run(directory, "gdalwarp -q -s_srs EPSG:32613 -dstnodata 0 ours.asc plain.tif");
    Gdal.run(directory, "gdal_translate -q " + options + " plain.tif " + name);
    return directory.resolve(name);
  }

  @ParameterizedTest
  @CsvSource({"a.tif, 10", "a.tif, 0.25", "a.asc, 10", "a.asc, 0.25"})
  void gdalFindsOurValuesAtOurPositions(String name, double stepY) throws IOException {
    Grid grid = GRID.withStep(10, stepY);
    float[] heights = heights(HEIGHTS.length, n -> HEIGHTS[n] * 7.001 - 400);
    export(name, grid, heights);
    String text = "-of XYZ -co SIGNIFICANT_DIGITS=12 ";
    assertThat(Gdal.run(directory, "gdal_translate -q " + text + name + " a.xyz")).isEmpty();
    List<String> lines = Files.readAllLines(directory.resolve("a.xyz"));
    assertThat(lines).hasSize(heights.length);
    float[] found = new float[heights.length];
    for (String line : lines) {
      String[] words = line.split(" ", -1);
      double i = (Double.parseDouble(words[0]) - grid.originX()) / grid.stepX();
      double j = (Double.parseDouble(words[1]) - grid.originY()) / grid.stepY();
      assertThat(i % 1 + j % 1).as(line).isZero();
      found[(int) (j * grid.columns() + i)] =
          words[2].matches("nan|-9999") ? Float.NaN : Float.parseFloat(words[2]);
    }
    assertThat(found).isEqualTo(heights);
    assertThat(Gdal.run(directory, "gdalinfo " + name))
        .doesNotContain("Warning")
        .contains(
            name.endsWith("tif")
                ? List.of("NoData Value=nan", "UTM zone 13N")
                : List.of("NoData Value=-9999"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-ot Byte -co COMPRESS=PACKBITS",
        "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG",
        "-ot UInt16 -co COMPRESS=DEFLATE -co PREDICTOR=2 -co TILED=YES",
        "-ot Int32 -co COMPRESS=LZW -co BLOCKYSIZE=230",
        "-ot UInt32 -co BIGTIFF=YES -mo AREA_OR_POINT=Point",
        "-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 -b 1 -b 1",
        "-ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=2 -co INTERLEAVE=BAND -b 1 -b mask",
        "-ot Float32 -co NBITS=16 -co GEOTIFF_VERSION=1.1",
        "-ot Float32 -of COG -co BLOCKSIZE=128 -co PREDICTOR=YES",
        "-ot Float64 -co COMPRESS=DEFLATE -co PREDICTOR=3",
        "-co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=64 -co BLOCKYSIZE=48",
        "-ot Int16 -scale 0 1 0 4 -a_scale 0.25",
        "-ot Int16 -scale 0 1 -8 -4 -a_scale 0.25 -a_offset 2 -a_srs EPSG:32613+5703"
      })
  void geoTiffsOfEveryUsualKindLoadAlike(String options) throws IOException {
    Imported map = new Imported(translated("a.tif", options));
    // Stored as 4 h - 8, the height 2 would be the mark for no data.
    assertThat(map.heights)
        .isEqualTo(
            heights(
                HEIGHTS.length,
                n -> options.contains("-a_offset") && HEIGHTS[n] == 2 ? Float.NaN : HEIGHTS[n]));
    assertThat(map.grid).isEqualTo(GRID);
    assertThat(map.properties).containsEntry("crs", "EPSG:32613");
  }

  @ParameterizedTest
  @CsvSource({
    "a.tif, -a_srs EPSG:2227, 1",
    "a.tif, -a_srs EPSG:2227 -co GEOTIFF_VERSION=1.1, 1",
    "a.tif, -a_srs EPSG:2227+6360, 0.3048006",
    "a.asc, -a_srs EPSG:2227, 1"
  })
  void feetBecomeMetres(String name, String options, float heightUnit) throws IOException {
    Imported map =
        new Imported(
            translated(name, options),
            heightUnit == 1 ? PLAIN.withHeightUnit(HeightUnit.M) : PLAIN);
    assertThat(map.grid.x(1)).isCloseTo(388_015 * 1200.0 / 3937, within(1e-6));
    assertThat(map.at(3, 0)).isCloseTo(10 * heightUnit, within(1e-6f));
    assertThat(map.properties).doesNotContainKey("crs");
  }

  @Test
  void aWorldFilePlacesAPlainTiff() throws IOException {
    assertThat(new Imported(translated("a.tif", "-co PROFILE=BASELINE -co TFW=YES")).grid)
        .isEqualTo(GRID);
  }

  @Test
  void aTiffWithItsSouthRowFirstLoadsRightWayUp() throws IOException {
    Imported map = new Imported(translated("a.tif", "-a_ullr 0 0 3010 2300"));
    assertThat(map.at(3, 229)).isEqualTo(HEIGHTS[3]);
    assertThat(map.grid).isEqualTo(GRID.withOrigin(5, 5));
  }

  @Test
  void aPngsTransparentGreyIsNoData() throws IOException {
    assertThat(new Imported(translated("a.png", "-ot UInt16"), PLAIN).heights).isEqualTo(HEIGHTS);
  }
}
