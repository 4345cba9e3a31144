package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static dev.talus.proptest.format.SampleFiles.heights;
import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.Geolocation;
import dev.talus.io.HeightUnit;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Joining, resampling, reprojecting and filling, and the world's place on Earth. */
@Campaign
class MapPreparationTest {
  @TempDir Path directory;

  private static Path fixture(String name) {
    return Shared.file("fixtures/" + name).toAbsolutePath();
  }

  private static double plane(double x, double y) {
    return 100 + 0.3 * (x - 1000) - 0.2 * (y - 2000);
  }

  private Path tile(String name, Grid grid, IntPredicate isVoid) throws IOException {
    int columns = grid.columns();
    SampleFiles.export(
        grid,
        heights(
            columns * grid.rows(),
            n -> isVoid.test(n) ? NaN : plane(grid.x(n % columns), grid.y(n / columns))),
        directory.resolve(name),
        ExportOptions.defaults());
    return directory.resolve(name);
  }

  private static double distanceToPlane(Imported map) {
    Grid grid = map.grid;
    return map.distanceTo(
        heights(
            map.heights.length,
            n -> plane(grid.x(n % grid.columns()), grid.y(n / grid.columns()))));
  }

  @Test
  void tilesAreJoined() throws IOException {
    Path world = directory.resolve("world");
    TerrainFiles.importWorld(
        List.of(fixture("awkward/tile-east.asc"), fixture("awkward/tile-west.asc")), world, PLAIN);
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      assertThat(open.grid().area()).isEqualTo(new Area(0, 0, 8, 4));
      assertThat(now.height(1004, 2002)).isEqualTo(12);
    }
  }

  @Test
  void aLaterTilesVoidsHideNothingAndGapsStayEmpty() throws IOException {
    Grid grid = Grid.of(4, 4).withOrigin(1000, 2000);
    List<Path> tiles =
        List.of(
            tile("a.asc", grid, _ -> false),
            tile("b.tif", grid.withOrigin(1003, 2003), n -> n == 0 || n == 5));
    Imported map = new Imported(tiles, PLAIN);
    assertThat(map.at(3, 3)).isEqualTo((float) plane(1003, 2003));
    assertThat(map.voids()).isEqualTo(19);
    assertThat(map.notes).contains("no data: 19");
    assertThat(new Imported(tiles, PLAIN.withFillVoids(true)).voids()).isEqualTo(18);
  }

  @Test
  void tilesThatDoNotLineUpNeedResampling() throws IOException {
    List<Path> tiles =
        List.of(
            tile("a.tif", Grid.of(9, 9).withOrigin(1000, 2000), _ -> false),
            tile("b.tif", Grid.of(5, 5).withStep(2, 2).withOrigin(1008, 2000), _ -> false));
    assertThatIOException()
        .isThrownBy(() -> new Imported(tiles, PLAIN))
        .withMessageContaining("withResample(M)");
    Imported map = new Imported(tiles, PLAIN.withResample(1));
    assertThat(map.at((int) (1013 - map.grid.originX()), (int) (2003 - map.grid.originY())))
        .isCloseTo((float) plane(1013, 2003), within(1e-4f));
  }

  @ParameterizedTest
  @CsvSource({"1, 601, 1e-4", "7, 86, 1e-4", "50, 13, 0.02"})
  void aResampledPlaneKeepsItsSizeAndItsSlope(double cell, int columns, double error)
      throws IOException {
    Path file = tile("a.tif", Grid.of(61, 41).withStep(10, 10).withOrigin(1000, 2000), _ -> false);
    Imported map = new Imported(file, PLAIN.withResample(cell));
    assertThat(map.grid.columns()).isEqualTo(columns);
    assertThat(map.grid.stepY()).isEqualTo(cell);
    assertThat(distanceToPlane(map)).isLessThan(error);
  }

  @Test
  void aPasteCanResample() throws IOException {
    Path file = tile("a.tif", Grid.of(3, 3).withStep(10, 10).withOrigin(1000, 2000), _ -> false);
    try (World world = World.create(directory.resolve("world"), Grid.of(64, 64))) {
      assertThatIOException()
          .isThrownBy(() -> TerrainFiles.paste(file, world, 5, 5, PLAIN))
          .withMessageContaining("withResample(1)");
      TerrainFiles.paste(file, world, 5, 5, PLAIN.withResample(1));
      try (Snapshot now = world.snapshot()) {
        assertThat(now.height(25, 18)).isCloseTo((float) plane(1020, 2013), within(1e-4f));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hugo_utm_f32_deflate.tif, 32613, 3, 0.002",
    "colorado_i16_lzw.tif, 32613, 30, 0.05",
    "colorado_i16_lzw.tif, 26913, 250, 1.5"
  })
  void heightsAreGdalwarpsCubicOnes(String name, int code, double cell, double error)
      throws IOException {
    Path file = directory.resolve("whole.tif");
    Gdal.run(
        directory,
        "gdal_translate -q -ot Float32 -a_nodata none %s whole.tif"
            .formatted(fixture("dem/" + name)));
    Imported map = new Imported(file, PLAIN.withCrs("EPSG:" + code).withResample(cell));
    Grid grid = map.grid;
    assertThat(map.properties).containsEntry("crs", "EPSG:" + code);
    Gdal.run(
        directory,
        "gdalwarp -q -r cubic -et 0 -srcnodata -9999 -dstnodata nan -t_srs EPSG:%s -te %s %s %s %s -ts %s %s whole.tif gdal.tif"
            .formatted(
                code,
                grid.x(0) - cell / 2,
                grid.y(0) - cell / 2,
                grid.x(grid.lastI()) + cell / 2,
                grid.y(grid.lastJ()) + cell / 2,
                grid.columns(),
                grid.rows()));
    Imported gdal = new Imported(directory.resolve("gdal.tif"));
    // The two treat the border differently.
    int margin = Math.max(4, grid.columns() / 25);
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    for (int j = margin; j < grid.rows() - margin; j++) {
      for (int i = margin; i < grid.columns() - margin; i++) {
        assertThat(Float.isNaN(map.at(i, j))).isEqualTo(Float.isNaN(gdal.at(i, j)));
        if (!Float.isNaN(map.at(i, j))) {
          errors.accept(Math.abs(map.at(i, j) - gdal.at(i, j)));
        }
      }
    }
    assertThat(errors.getCount()).isGreaterThan(1000);
    assertThat(errors.getMax()).isLessThan(error);
  }

  @Test
  void filledVoidsContinueAPlane() throws IOException {
    Grid grid = Grid.of(60, 50).withOrigin(1000, 2000);
    Path file =
        tile(
            "a.tif",
            grid,
            n ->
                Math.hypot(n % 60 - 30, Math.floorDiv(n, 60) - 25) < 20
                    || n == 7
                    || Math.floorDiv(n, 60) == 3);
    assertThat(distanceToPlane(new Imported(file, PLAIN.withFillVoids(true)))).isLessThan(1e-3);
    Imported flat = new Imported(tile("b.tif", grid, n -> n > 0), PLAIN.withFillVoids(true));
    assertThat(flat.heights).containsOnly(100);
  }

  @Test
  void anSrtmTileIsFilledAndKeepsItsPlace() throws IOException {
    Path zip = fixture("dem/N43E007.hgt.zip");
    Imported holed = new Imported(zip);
    Imported map = new Imported(zip, PLAIN.withFillVoids(true));
    assertThat(map.notes).contains("filled: 1595");
    assertThat(map.voids()).isZero();
    assertThat(map.statistics().getMin()).isEqualTo(-11);
    assertThat(map.statistics().getMax()).isEqualTo(2064);
    assertThat(
            holed.distanceTo(
                heights(
                    map.heights.length, n -> Float.isNaN(holed.heights[n]) ? NaN : map.heights[n])))
        .isZero();
    Geolocation earth = map.geolocation.orElseThrow();
    Geolocation.Point peak = earth.toWorld(7 + 917 / 1200.0, 43 + 1143 / 1200.0);
    assertThat(new double[] {peak.x(), peak.y()})
        .containsExactly(new double[] {map.grid.x(917), map.grid.y(1143)}, within(1e-6));
    assertThat(earth.toEarth(0, map.grid.y(1200))).isEqualTo(new Geolocation.LonLat(7, 44));
  }

  /** Each takes several runs of GDAL. Esri's systems have no code, and go into the file as text. */
  static Stream<Object[]> systems() {
    return Stream.of(
            new Object[] {"EPSG:4326", "-106.5 40 -106.4 39.9", 25},
            new Object[] {"EPSG:2227", "6000000 2100000 6001440 2098560", 0},
            new Object[] {"ESRI:54004", "1113194 8399737 1116074 8396857", 0},
            new Object[] {"EPSG:4326", "-106.5 40 -106.4 39.9", 0},
            new Object[] {"EPSG:4326", "179.95 -17 180.05 -17.1", 0},
            new Object[] {"EPSG:32613", "388000 3950000 389440 3948560", 0},
            new Object[] {"EPSG:3857", "1113194 8399737 1116074 8396857", 0},
            new Object[] {"EPSG:27700", "400000 300000 414400 285600", 0},
            new Object[] {"ESRI:102003", "0 14400 14400 0", 0})
        .limit(Effort.size(3, 9));
  }

  @ParameterizedTest
  @MethodSource("systems")
  void longitudesAndExportsLandWhereGdalSays(String system, String corners, double resample)
      throws IOException {
    Gdal.run(
        directory,
        "gdal_translate -q -a_srs %s -a_ullr %s %s in.tif"
            .formatted(system, corners, fixture("dem/colorado_i16_lzw.tif")));
    Path world = directory.resolve("world");
    ImportOptions options = PLAIN.withHeightUnit(HeightUnit.M);
    TerrainFiles.importWorld(
        directory.resolve("in.tif"),
        world,
        resample > 0 ? options.withResample(resample) : options);
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      TerrainFiles.export(now, directory.resolve("out.tif"), ExportOptions.defaults());
      Geolocation earth = Geolocation.of(now).orElseThrow();
      Grid grid = open.grid();
      Geolocation.LonLat place = earth.toEarth(grid.x(106), grid.y(131));
      Geolocation.Point back = earth.toWorld(place.longitude(), place.latitude());
      assertThat(new double[] {back.x(), back.y()})
          .containsExactly(new double[] {grid.x(106), grid.y(131)}, within(0.01));
      String at =
          " %s %s"
              .formatted(
                  corners.startsWith("179") ? place.longitude() + 360 : place.longitude(),
                  place.latitude());
      String flag = corners.startsWith("179") ? "-geoloc" : "-wgs84";
      assertThat(
              Float.parseFloat(
                  Gdal.run(directory, "gdallocationinfo -valonly " + flag + " out.tif" + at)))
          .isCloseTo(now.sample(106, 131), within(1e-3f));
      assertThat(
              Float.parseFloat(
                  Gdal.run(directory, "gdallocationinfo -valonly " + flag + " in.tif" + at)))
          .isCloseTo(now.sample(106, 131), within(resample > 0 ? 30f : 0f));
      Grid again = new Imported(directory.resolve("out.tif")).grid;
      assertThat(again.x(100)).isCloseTo(grid.x(100), within(0.5));
    }
  }

  @Test
  void aSystemIsNamedOrRefused() throws IOException {
    Path file = tile("a.asc", Grid.of(4, 4).withOrigin(500_000, 0), _ -> false);
    assertThat(new Imported(file).geolocation).isEmpty();
    Imported map = new Imported(file, PLAIN.withCrs("epsg:32633"));
    assertThat(map.properties).containsEntry("crs", "EPSG:32633");
    assertThat(map.geolocation.orElseThrow().toEarth(500_000, 0).longitude())
        .isCloseTo(15, within(1e-9));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Imported(file, PLAIN.withCrs("-o x")))
        .withMessageContaining("EPSG:32633");
    assertThatIOException()
        .isThrownBy(() -> new Imported(file, PLAIN.withResample(1e-5)))
        .withMessageContaining("withResample");
  }
}
