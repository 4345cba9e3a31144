package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.proptest.support.Shared;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Terrain files that other programs wrote, against values worked out apart from Talus. */
class FormatFixturesTest {

  private static Imported fixture(String name) throws IOException {
    return new Imported(Shared.file("fixtures/" + name));
  }

  @ParameterizedTest
  @CsvSource({
    "opensim/coastal_x0_y0.r32, 256, 256, 0, 0.2877407, 0, 249 131 0.08027796",
    "opensim/coastal_x1_y0.r32, 256, 256, 0.0947251, 0.9179063, 0, 249 131 0.8474357",
    "opensim/RealisticTerrain.ter, 257, 257, -2.632904, 29.15105, 0, 152 249 3.769104 147 202 -0.7345581",
    "dem/N43E007.hgt.zip, 1201, 1201, -11, 2064, 1595, 875 1017 512 917 1143 1108",
    "dem/alps-montblanc.png, 647, 647, 0, 65535, 0, 249 643 24962 256 119 12430",
    "dem/hugo_site.asc, 76, 55, 1660, 1711, 2028, 56 8 1708 41 10 1701",
    "dem/hugo_utm_f32_deflate.tif, 76, 55, 1660, 1711, 2028, 56 8 1708 41 10 1701",
    "dem/srtmgl3_colorado.asc, 144, 144, 2186, 3345, 0, 106 131 2686 0 21 3032",
    "dem/colorado_i16_lzw.tif, 144, 144, 2186, 3345, 0, 106 131 2686 0 21 3032"
  })
  void sizeRangeAndSamples(
      String name, int columns, int rows, double min, double max, int noData, String samples)
      throws IOException {
    Imported map = fixture(name);
    DoubleSummaryStatistics found = map.statistics();
    assertThat(new int[] {map.grid.columns(), map.grid.rows()}).containsExactly(columns, rows);
    assertThat(found.getMin()).isCloseTo(min, within(1e-6));
    assertThat(found.getMax()).isCloseTo(max, within(1e-5));
    assertThat(found.getCount()).isEqualTo(columns * rows - noData);
    String[] words = samples.split(" ", -1);
    for (int n = 0; n < words.length; n += 3) {
      assertThat(map.at(Integer.parseInt(words[n]), Integer.parseInt(words[n + 1])))
          .isCloseTo(Float.parseFloat(words[n + 2]), within(1e-6f));
    }
  }

  /** OpenSimulator's Terragen writer rounds its base down, which cut this map off at 29 m. */
  @ParameterizedTest
  @CsvSource({"raw, 0.055, 30", "ter, 0.0003, 29", "tif, 0.0001, 30", "oar, 0, 30"})
  void openSimulatorsOwnFilesAgree(String suffix, double precision, float top) throws IOException {
    float[] exact = fixture("opensim/alien256.r32").heights;
    Imported map = fixture("opensim/alien256." + suffix);
    assertThat(map.grid).isEqualTo(Grid.openSim(256));
    assertThat(map.distanceTo(SampleFiles.heights(exact.length, n -> Math.min(exact[n], top))))
        .isLessThanOrEqualTo(precision);
  }

  @Test
  void neighboursMeetAtTheirJoin() throws IOException {
    Imported west = fixture("opensim/coastal_x0_y0.r32");
    Imported east = fixture("opensim/coastal_x1_y0.r32");
    float step = 0;
    for (int j = 0; j < 256; j++) {
      step = Math.max(step, Math.abs(west.at(255, j) - east.at(0, j)));
    }
    assertThat(step).isCloseTo(0.00883f, within(1e-5f));
  }

  @Test
  void terragensUnitsAreKeptUntilOptionsApplyThem() throws IOException {
    String name = "opensim/RealisticTerrain.ter";
    assertThat(fixture(name).notes).contains("withCell(30).withScale(30)");
    Imported metres =
        new Imported(Shared.file("fixtures/" + name), PLAIN.withCell(30).withScale(30));
    assertThat(metres.grid.x(256)).isEqualTo(7680);
    assertThat(metres.at(152, 249)).isCloseTo(113.0731f, within(1e-3f));
  }

  @Test
  void aMapInMetresKeepsItsCoordinates() throws IOException {
    Imported map = fixture("dem/hugo_utm_f32_deflate.tif");
    assertThat(new double[] {map.grid.x(56), map.grid.y(8)}).containsExactly(388_565, 3_948_535);
    assertThat(map.heights).isEqualTo(fixture("dem/hugo_site.asc").heights);
    assertThat(fixture("dem/hugo_site.asc").grid.stepX()).isEqualTo(10);
  }

  /** Tables give a degree at 43.5° N as 80,877 m of longitude and 111,102 m of latitude. */
  @Test
  void aMapInDegreesGetsTheCellsOfItsMiddleLatitude() throws IOException {
    Imported tile = fixture("dem/N43E007.hgt.zip");
    assertThat(tile.grid.x(1200)).isCloseTo(80_877, within(5.0));
    assertThat(tile.grid.y(1200)).isCloseTo(111_102, within(5.0));
    assertThat(tile.notes).contains("degrees", "43.5");

    Imported text = fixture("dem/srtmgl3_colorado.asc");
    Imported tiff = fixture("dem/colorado_i16_lzw.tif");
    assertThat(text.grid.stepY()).isCloseTo(92.5, within(0.1));
    assertThat(text.grid.stepX()).isCloseTo(tiff.grid.stepX(), within(1e-6)).isBetween(70.0, 72.0);
    assertThat(text.heights).isEqualTo(tiff.heights);
  }
}
