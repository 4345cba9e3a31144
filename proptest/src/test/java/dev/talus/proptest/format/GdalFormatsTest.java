package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static dev.talus.proptest.format.Imported.assertRefused;
import static dev.talus.proptest.format.SampleFiles.heights;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Shared;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Rasters that GDAL's programs convert, and what those are kept from doing. */
@CampaignOnly
class GdalFormatsTest {
  @TempDir Path directory;

  /** Skips the tests without it, also those that run it only through an import. */
  @BeforeAll
  static void requireGdal() throws IOException {
    Gdal.run(Path.of("."), "gdalinfo --version");
  }

  @BeforeEach
  void writeAPlane() throws IOException {
    SampleFiles.export(
        Grid.of(8, 8).withStep(2, 2).withOrigin(500_001, 4_000_001),
        heights(64, n -> n - 10),
        directory.resolve("plane.tif"),
        ExportOptions.defaults());
  }

  @ParameterizedTest
  @CsvSource({"grid.xyz, 1000", "grid.flt, 1000", "lerc.tif, 1000", "envi.raw, -100"})
  void otherProgramsFilesLoad(String name, float northWest) throws IOException {
    Imported map = new Imported(Shared.file("fixtures/awkward/" + name));
    assertThat(map.heights)
        .isEqualTo(heights(64, n -> northWest + 10 * (n % 8) + 80 * (7 - n / 8)));
    assertThat(map.grid).isEqualTo(Grid.of(8, 8).withStep(2, 2).withOrigin(500_001, 4_999_985));
  }

  static Stream<Object[]> written() {
    return Gdal.rows(
        "a.bt, -of BT",
        "a.bil, -of EHdr -ot Int16",
        "a.img, -of ENVI",
        "a.tif, -co COMPRESS=LZMA",
        "a.grd, -of GS7BG");
  }

  @ParameterizedTest
  @MethodSource("written")
  void whatGdalWritesComesBack(String name, String options) throws IOException {
    Gdal.run(
        directory,
        "gdal_translate -q -a_nodata none -a_srs EPSG:32613 %s plane.tif %s"
            .formatted(options, name));
    Imported map = new Imported(directory.resolve(name));
    assertThat(map.heights).isEqualTo(heights(64, n -> n - 10));
    assertThat(map.grid.originX()).isEqualTo(500_001);
  }

  static Stream<Object[]> agencies() {
    return Gdal.rows("a.dt0, DTED", "a.dem, USGSDEM");
  }

  @ParameterizedTest
  @MethodSource("agencies")
  void theAgenciesFormatsLoad(String name, String driver) throws IOException {
    double half = 0.5 / 120;
    Gdal.run(
        directory,
        "gdal_translate -q -of %s -ot Int16 -a_nodata none -outsize 121 121 -a_srs EPSG:4326 -a_ullr %s %s %s %s plane.tif %s"
            .formatted(driver, 7 - half, 44 + half, 8 + half, 43 - half, name));
    Imported map = new Imported(directory.resolve(name));
    assertThat(new float[] {map.at(0, 0), map.at(120, 120)}).containsExactly(-10, 53);
    assertThat(map.grid.y(120)).isCloseTo(111_102, within(5.0));
  }

  @Test
  void whatGdalWouldMisreadIsRefused() throws IOException {
    Gdal.run(directory, "gdal_translate -q -of ENVI plane.tif a.raw");
    Path raw = directory.resolve("a.raw");
    assertRefused(Files.write(raw, Arrays.copyOf(Files.readAllBytes(raw), 200)), "cut short");
    Gdal.run(directory, "gdal_translate -q -of BT -a_srs EPSG:32613 plane.tif b.bt");
    Path bt = directory.resolve("b.bt");
    Files.write(bt, ByteBuffer.wrap(Files.readAllBytes(bt)).put(62, SampleFiles.r32(0.5f)).array());
    assertRefused(bt, "withScale(0.5)");
    assertThat(new Imported(bt, PLAIN.withScale(0.5)).at(0, 0)).isEqualTo(-5);
  }

  @Test
  void withoutGdalTheRefusalNamesItsPackage() throws IOException {
    Path file = Files.writeString(directory.resolve("a.xyz"), "0 1 1\n1 1 2\n0 0 3\n1 0 4\n");
    ProcessBuilder child =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Child.class.getName(),
            file.toString());
    child.environment().put("PATH", directory.toString());
    assertThat(child.redirectErrorStream(true).start().getInputStream())
        .asString(StandardCharsets.UTF_8)
        .contains("a.xyz", "gdal-bin");
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      TerrainFiles.importWorld(
          Path.of(args[0]), Path.of(args[0] + ".world"), ImportOptions.defaults());
    }
  }

  @Test
  void aTurnedMapIsTurnedBack() throws IOException {
    Gdal.run(
        directory,
        "gdal_translate -q -co PROFILE=BASELINE --config GDAL_PAM_ENABLED NO plane.tif a.tif");
    // The file's columns run north, and its rows east.
    Files.writeString(directory.resolve("a.tfw"), "0\n2\n2\n0\n501\n701\n");
    Imported map = new Imported(directory.resolve("a.tif"));
    assertThat(map.grid).isEqualTo(Grid.of(8, 8).withStep(2, 2).withOrigin(501, 701));
    assertThat(map.heights).isEqualTo(heights(64, n -> 8 * (7 - n % 8) + n / 8 - 10));
  }

  @Test
  void aFileThatPointsAtAnotherIsNotFollowed() throws IOException {
    Gdal.run(directory, "gdal_translate -q -of VRT plane.tif a.bil");
    assertRefused(directory.resolve("a.bil"), "GDAL cannot read it");
    // GDAL itself would open a mask with any driver, and this one would hide the heights to 0.
    Gdal.run(directory, "gdal_translate -q -a_nodata none -co COMPRESS=LZMA plane.tif b.tif");
    Gdal.run(
        directory,
        "gdal_translate -q -of VRT -ot Byte -a_nodata none -mo INTERNAL_MASK_FLAGS_1=2 plane.tif b.tif.msk");
    assertThat(Gdal.run(directory, "gdalinfo b.tif")).contains("PER_DATASET");
    assertThat(new Imported(directory.resolve("b.tif")).voids()).isZero();
  }

  @Test
  void aNameIsNeitherAnOptionNorACommand() throws IOException {
    Path file =
        Files.writeString(directory.resolve("--help $(x); a.xyz"), "0 1 1\n1 1 2\n0 0 3\n1 0 4\n");
    assertThat(new Imported(file).heights).containsExactly(3, 4, 1, 2);
  }
}
