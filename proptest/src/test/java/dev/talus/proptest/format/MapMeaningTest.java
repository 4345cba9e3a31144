package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static dev.talus.proptest.format.Imported.assertRefused;
import static dev.talus.proptest.format.SampleFiles.heights;
import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.ExportOptions;
import dev.talus.io.HeightUnit;
import dev.talus.io.PixelEncoding;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Shared;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a map states its units, its direction and its voids, it is read right or refused. */
@CampaignOnly
class MapMeaningTest {
  private static final String HEADER =
      "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2\n";

  @TempDir Path directory;

  private static Path awkward(String name) {
    return Shared.file("fixtures/awkward/" + name);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  /** The heights 3, 4, 1, 2, from the south-west, through gdal_translate. */
  private Path translated(String name, String options) throws IOException {
    write("plain.asc", HEADER + "1 2 3 4");
    Gdal.run(directory, "gdal_translate -q " + options + " plain.asc " + name);
    return directory.resolve(name);
  }

  @ParameterizedTest
  @CsvSource({
    "colorado-terrarium.png, 2471.25, 3345.25, 0, 0",
    "colorado-mapbox.png, 2471.25, 3345.25, 0.051, 0",
    "feet-heights.asc, 0.3048, 2.7432, 1e-5, 0",
    "feet-zunits.asc, 0.3048, 2.7432, 1e-5, 0",
    "depth.tif, -1630, -1000, 0, 0",
    "aux-scale.tif, 50, 113, 1e-5, 0",
    "null.asc, 2, 8, 0, 2",
    "grass.asc, 2, 9, 0, 1"
  })
  void theRangeIsRight(String name, double min, double max, double error, int voids)
      throws IOException {
    Imported map = new Imported(awkward(name));
    assertThat(map.statistics().getMin()).isCloseTo(min, within(error));
    assertThat(map.statistics().getMax()).isCloseTo(max, within(error));
    assertThat(map.voids()).isEqualTo(voids);
  }

  @ParameterizedTest
  @CsvSource({
    "nodata-mismatch.tif, 1",
    "aux-nodata.tif, 1",
    "mask-inside.tif, 16",
    "mask-beside.tif, 16"
  })
  void voidsAreWhereGdalHasThem(String name, int voids) throws IOException {
    Imported map = new Imported(awkward(name));
    assertThat(map.voids()).isEqualTo(voids);
    assertThat(map.statistics().getMin()).isGreaterThanOrEqualTo(1000);
    if (voids > 1) {
      Gdal.run(
          directory, "gdalwarp -q -dstnodata nan " + awkward(name).toAbsolutePath() + " a.tif");
      assertThat(map.heights).isEqualTo(new Imported(directory.resolve("a.tif")).heights);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "terrarium, ''",
    "mapbox, -co INTERLEAVE=BAND",
    "terrarium, -a_srs EPSG:32613 -a_ullr 0 9 9 0 -co PHOTOMETRIC=MINISBLACK"
  })
  void tiffsAreCodedAsPngsAre(String code, String options) throws IOException {
    Path png = awkward("colorado-" + code + ".png").toAbsolutePath();
    Gdal.run(directory, "gdal_translate -q " + options + " " + png + " a.tif");
    Imported map = new Imported(directory.resolve("a.tif"));
    assertThat(map.heights).isEqualTo(new Imported(png).heights);
    assertThat(map.at(0, map.grid.rows() - 1)).isCloseTo(2588, within(0.3f));
    assertThat(map.grid.clamps()).isFalse();
  }

  private Path picture(String name, int... argb) throws IOException {
    BufferedImage image =
        new BufferedImage(
            2, 2, name.endsWith("bmp") ? BufferedImage.TYPE_INT_RGB : BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, 2, 2, argb, 0, 2);
    ImageIO.write(image, name.substring(2), directory.resolve(name).toFile());
    return directory.resolve(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.png", "a.bmp", "a.tiff"})
  void aDoubtfulPictureNeedsAnEncoding(String name) throws IOException {
    Path sea = picture(name, 0xff7fff00, 0xff800180, 0xff800000, 0);
    assertThat(new Imported(sea).heights).isEqualTo(new float[] {0, NaN, -1, 1.5f});
    Path brown = picture(name, 0xff804020, 0xff844222, 0xff884424, 0xff8c4626);
    assertRefused(brown, "withEncoding(PixelEncoding.LIGHTNESS)");
    assertThat(new Imported(brown, PLAIN.withEncoding(PixelEncoding.TERRARIUM)).at(0, 1))
        .isEqualTo(64.125f);
    assertThat(new Imported(brown, PLAIN.withEncoding(PixelEncoding.LIGHTNESS)).at(0, 1))
        .isEqualTo((float) (80 * 128.0 / 255));
  }

  static Stream<Object[]> dialects() {
    return Gdal.rows(
        "wkt1, 32610+6358, -0.3048006",
        "wkt2, 2227+6360, 0.3048006",
        "wkt_esri, 2227+6358, -0.3048006",
        "wkt_esri, 4326+5715, -1",
        "wkt2, 27700+8228, 0.3048");
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void everyDialectGivesTheUnitAndDirectionOfHeights(String dialect, String system, float metres)
      throws IOException {
    write("a.prj", Gdal.run(directory, "gdalsrsinfo -o " + dialect + " EPSG:" + system));
    Path file =
        write("a.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 0.5\n1 1 1 1");
    Imported map = new Imported(file);
    assertThat(map.at(0, 0)).isCloseTo(metres, within(1e-7f));
    assertThat(map.geolocation.orElseThrow().crs())
        .isEqualTo("EPSG:" + system.substring(0, system.indexOf('+')));
  }

  static Stream<Object[]> verticalSystems() {
    return Gdal.rows("32610+6358, -0.3048006", "32610+8228, 0.3048", "32610+5754, 0.3048007");
  }

  @ParameterizedTest
  @MethodSource("verticalSystems")
  void aTiffsSystemOfHeightsIsLookedUp(String system, float metres) throws IOException {
    assertThat(new Imported(translated("a.tif", "-a_srs EPSG:" + system)).at(0, 1))
        .isCloseTo(metres, within(1e-7f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.tif", "a.asc"})
  void aMapInFeetMustNameTheUnitOfItsHeights(String name) throws IOException {
    Path file = translated(name, "-a_srs EPSG:2227");
    assertRefused(file, "withHeightUnit(HeightUnit.US_FT)");
    assertThat(new Imported(file, PLAIN.withHeightUnit(HeightUnit.FT)).at(0, 1)).isEqualTo(0.3048f);
    assertThat(new Imported(file, PLAIN.withScale(2)).at(0, 1)).isEqualTo(2);
  }

  @Test
  void anAuxFileSpeaksForEveryFormat() throws IOException {
    Path file = write("a.asc", HEADER + "1 2 3 4");
    String band =
        "<PAMDataset><PAMRasterBand band=\"1\"><NoDataValue>3</NoDataValue><UnitType>%s</UnitType></PAMRasterBand></PAMDataset>";
    write("a.asc.aux.xml", band.formatted("fathom"));
    assertThat(new Imported(file).heights).isEqualTo(new float[] {NaN, 7.3152f, 1.8288f, 3.6576f});
    assertThatIOException()
        .isThrownBy(
            () ->
                SampleFiles.export(
                    Grid.of(2, 2),
                    new float[4],
                    file,
                    ExportOptions.defaults().withOverwrite(true)))
        .withMessageContaining("a.asc.aux.xml");
    write("a.asc.aux.xml", band.formatted("cubit"));
    assertRefused(file, "cubit", "withHeightUnit");
    Imported png = new Imported(translated("a.png", "-ot Byte -a_scale 10 -a_srs EPSG:32613"));
    assertThat(png.heights).containsExactly(30, 40, 10, 20);
    assertThat(png.grid).isEqualTo(Grid.of(2, 2).withStep(2, 2).withOrigin(500_001, 4_000_001));
  }

  @ParameterizedTest
  @CsvSource({
    "Int16, -32768, 5, true",
    "Int16, -32767, 5, true",
    "Float32, -9999, 5, true",
    "Int16, -9999, -9950, false"
  })
  void undeclaredVoidsAreNoPits(String type, int value, int neighbour, boolean isVoid)
      throws IOException {
    write("plain.asc", HEADER + "NODATA_value 77\n1 2 " + value + " " + neighbour);
    Gdal.run(directory, "gdal_translate -q -a_nodata none -ot " + type + " plain.asc a.tif");
    assertThat(new Imported(directory.resolve("a.tif")).heights)
        .isEqualTo(new float[] {isVoid ? NaN : value, neighbour, 1, 2});
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 2 nan 4",
        "1 2 -nan(ind) 4",
        "1 2 1.#QNAN 4",
        "1 2 -1.#IND00 4",
        "1 2 NA 4",
        "1 2 -32768 4",
        "NODATA_value -9999\n1 2 -3.4e38 4",
        "NODATA_value -inf\n1 2 -inf 4",
        "NODATA_value -3.40282e+38\n1 2 -3.4028234663852886e38 4",
        "NODATA_value 1.70141e38\n1 2 1.701410009e38 4"
      })
  void noDataHasManySpellings(String body) throws IOException {
    assertThat(new Imported(write("a.asc", HEADER + body)).heights)
        .isEqualTo(new float[] {NaN, 4, 1, 2});
  }

  @Test
  void commasThatMayPartThousandsAreRefused() throws IOException {
    assertRefused(write("a.asc", HEADER + "987 1,200 1,250 1,300"), "thousands");
  }

  @Test
  void mercatorsCellsAreThoseOnTheGround() throws IOException {
    Grid web = new Imported(awkward("mercator-3857.tif")).grid;
    assertThat(new double[] {web.stepX(), web.stepY()})
        .containsExactly(new double[] {10, 10}, within(0.001));
  }

  /** The scale of an ellipsoid's Mercator at 60° is 1.99497 times that at the equator. */
  static Stream<Object[]> cylinders() {
    return Gdal.rows(
        "a.tif, EPSG:3395, 8362699, 10.025",
        "a.asc, EPSG:3857, 8399738, 10",
        "a.tif, ESRI:54004, 8362699, 10.025",
        "a.tif, EPSG:4087, 6679169, 10.01");
  }

  @ParameterizedTest
  @MethodSource("cylinders")
  void soAreThoseOfItsKin(String name, String system, int north, double cell) throws IOException {
    Path file =
        translated(name, "-a_srs %s -a_ullr 0 %s 40 %s".formatted(system, north + 20, north - 20));
    assertThat(new Imported(file).grid.stepX()).isCloseTo(cell, within(0.016));
  }

  @Test
  void aGridWithoutUnitsIsRightOrRefused() throws IOException {
    Path site = awkward("site-5cm.asc");
    assertRefused(site, "withCrs(\"EPSG:4326\")", "withCell(0.05)");
    assertThat(new Imported(site, PLAIN.withCell(0.05)).grid)
        .isEqualTo(Grid.of(3, 3).withStep(0.05, 0.05).withOrigin(-12.475, 40.225));
    assertThat(new Imported(site, PLAIN.withCrs("EPSG:4326")).grid.stepY())
        .isCloseTo(5552, within(1.0));
    Grid degrees = new Imported(awkward("degrees-10min.asc")).grid;
    assertThat(new double[] {degrees.stepX(), degrees.stepY()})
        .containsExactly(new double[] {13_084, 18_523}, within(2.0));
  }

  @Test
  void floatsInTheOtherByteOrderAreReadRight() throws IOException {
    float[] heights = heights(64, n -> 20 + n * 0.37);
    ByteBuffer bytes = ByteBuffer.allocate(4 * 64);
    bytes.asFloatBuffer().put(heights);
    assertThat(new Imported(Files.write(directory.resolve("a.r32"), bytes.array())).heights)
        .isEqualTo(heights);
  }

  @Test
  void aPolarSrtmTileHasHalfAsManyColumns() throws IOException {
    Path file = Files.write(directory.resolve("N60E007.hgt"), new byte[1801 * 3601 * 2]);
    Grid grid = new Imported(file).grid;
    assertThat(grid.area()).isEqualTo(new Area(0, 0, 1801, 3601));
    assertThat(new double[] {grid.stepX(), grid.stepY()})
        .containsExactly(new double[] {30.53, 30.95}, within(0.01));
    assertRefused(Files.write(directory.resolve("tile.hgt"), new byte[8]), "N43E007", "withCell");
  }

  @ParameterizedTest
  @CsvSource({"a.r32, 257, true", "a.raw, 100, true", "a.r32, 256, false", "a.tif, 256, true"})
  void anExportSaysIfOpenSimulatorWouldMisreadIt(String name, int side, boolean misread)
      throws IOException {
    String notes =
        SampleFiles.export(
            Grid.of(side, side),
            new float[side * side],
            directory.resolve(name),
            ExportOptions.defaults());
    assertThat(notes.contains("OpenSimulator would misread")).isEqualTo(misread);
  }
}
