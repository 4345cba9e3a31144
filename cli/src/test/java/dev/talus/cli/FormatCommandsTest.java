package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatCommandsTest {
  @TempDir Path directory;

  private Path at(String name) {
    return directory.resolve(name);
  }

  @BeforeEach
  void importAGridWithAGap() throws IOException {
    Files.writeString(
        at("hill.asc"),
        "ncols 3\nnrows 2\nxllcenter 100\nyllcenter 200\ncellsize 10\n1 2 -9999\n-3 4 5");
    Run run = talus("import", at("hill.asc"), at("hill"));
    assertThat(run.succeeded()).isEmpty();
    assertThat(run.err()).contains("3 x 2 samples from (100, 200)", "no data: 1");
  }

  @Test
  void aGeoTiffComesBackInPlace() {
    talus("export", at("hill"), at("hill.dem"), "--format", "GeoTIFF").succeeded();
    talus("import", at("hill.dem"), at("copy")).succeeded();
    assertThat(piped("100,205", "height", at("copy")).succeeded()).endsWith(",-1.0\n");
  }

  @Test
  void rawOptionsReachTheFile() throws IOException {
    Path file = at("unreal.r16");
    talus("export", at("hill"), file).failed(1, "no data", "--fill");
    talus("export", at("hill"), file, "--fill=0", "--scale=0.5", "--offset=-3", "--north-first")
        .succeeded();
    assertThat(file).hasBinaryContent(new byte[] {8, 0, 10, 0, 6, 0, 0, 0, 14, 0, 16, 0});
    talus("import", file, at("copy"), "--size=3x2", "--north-first", "--big-endian").succeeded();
    assertThat(piped("0,1", "height", at("copy")).succeeded()).endsWith(",2048.0\n");
  }

  @Test
  void aPasteStretchesStatedCellsOnlyWhenTold() {
    talus("create", at("fine"), "--size=9").succeeded();
    talus("import", at("hill.asc"), at("fine"), "--at=0,0").failed(1, "10", "--cell 1");
    talus("import", at("hill.asc"), at("fine"), "--at=0,0", "--cell=2").failed(1, "own cell");
    assertThat(piped("0,0", "height", at("fine")).succeeded()).endsWith(",0.0\n");
    talus("import", at("hill.asc"), at("fine"), "--at=0,0", "--cell=1").succeeded();
    assertThat(piped("0,0", "height", at("fine")).succeeded()).endsWith(",-3.0\n");
  }

  @Test
  void anOffsetIsAddedToTheScaleThatAPictureStates() {
    talus("export", at("hill"), at("a.png"), "--fill=0", "--scale=0.5", "--offset=-9").succeeded();
    talus("import", at("a.png"), at("copy"), "--offset=100").succeeded();
    assertThat(piped("0,0", "height", at("copy")).succeeded()).endsWith(",97.0\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Projection STATEPLANE\nZunits NO\nUnits FEET\n",
        "Projection UTM\nUnits 3.2808333333\n",
        "PROJCRS[\"a\",ELLIPSOID[\"b\",LENGTHUNIT[\"metre\",1]],CS[Cartesian,2],AXIS[\"x\",LENGTHUNIT[\"US survey foot\",0.304800609601219]]]"
      })
  void everyKindOfProjectionFileGivesItsFeet(String projection) throws IOException {
    Files.writeString(at("hill.prj"), projection);
    talus("import", at("hill.asc"), at("feet")).failed(1, "--height-unit us-ft");
    Run run = talus("import", at("hill.asc"), at("feet"), "--height-unit", "us-ft");
    run.succeeded();
    assertThat(run.err()).contains("cells of 3.048");
  }

  @Test
  void theLeastFloatIsNoDataHoweverItIsRounded() throws IOException {
    Files.writeString(
        at("gap.asc"),
        "ncols 2 nrows 2 xllcenter 0 yllcenter 0 cellsize 1 NODATA_value -3.402823e+38\n1 2 3 -3.4028235e+38");
    assertThat(talus("import", at("gap.asc"), at("gap")).err()).contains("no data: 1");
  }

  @Test
  void swappedFloatsAreReadAndTinyCellsGetAHint() throws IOException {
    Files.write(
        at("be.r32"),
        ByteBuffer.allocate(16).putFloat(1).putFloat(2).putFloat(3).putFloat(4).array());
    talus("import", at("be.r32"), at("a")).succeeded();
    assertThat(piped("1,1", "height", at("a")).succeeded()).endsWith(",4.0\n");
    talus("create", at("tiny"), "--size=3", "--cell=0.05", "--origin=10,20").succeeded();
    assertThat(talus("export", at("tiny"), at("tiny.asc")).err())
        .contains("--cell 0.05 --origin 10,20");
    talus("export", at("tiny"), at("le.r32")).succeeded();
    assertThat(talus("import", at("le.r32"), at("b")).err())
        .contains("the world has")
        .doesNotContain("big-endian");
  }

  @Test
  void tilesInDegreesAreJoinedFilledAndAskedByLongitude() throws IOException {
    String tile = "ncols 2 nrows 2 xllcenter %s yllcenter 45 cellsize 0.01\n%s";
    Files.writeString(at("west.asc"), tile.formatted("7", "1 2 1 2"));
    Files.writeString(at("east.asc"), tile.formatted("7.02", "null 4 3 4"));
    talus("import", at("west.asc"), at("east.asc"), at("map")).failed(1, "--crs EPSG:4326");
    talus(
            "import",
            at("west.asc"),
            at("east.asc"),
            at("map"),
            "--crs=EPSG:4326",
            "--fill-voids",
            "--resample=10")
        .succeeded();
    assertThat(piped("Name,Lat (deg),Lon\nwell,45,7\n", "height", at("map")).succeeded())
        .isEqualTo("Name,latitude,longitude,x,y,height\nwell,45,7,0.0,0.0,1.0\n");
    assertThat(piped("lon;lat\n7,02;45,005\n", "height", at("map")).succeeded())
        .containsPattern(",(3\\.0|2\\.99)\\d*\n");
    assertThat(
            piped("lon,lat,z,lon2,lat2,z2\n7,45,2,7.025,45,2\n", "ray", at("map"), "--sight")
                .succeeded())
        .endsWith(",true\n");
    piped("lon,lat\n7,145\n", "height", at("map")).failed(1, "line 2", "-90 to 90");
    piped("lon,lat\n7,45\n", "height", at("hill")).failed(1, "no place on Earth");
  }

  @Test
  void optionsThatAFormatLacksAreRefused() {
    talus("export", at("hill"), "-", "--format=r32").failed(1, "standard output");
    talus("export", at("hill"), at("a.tif"), "--scale", "2").failed(1, "r16 or png");
    talus("import", at("hill.asc"), at("copy"), "--north-first").failed(1, "--north-first");
    talus("import", at("hill.asc"), at("copy"), "--format", "jpeg").failed(2, "r32");
  }
}
