package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static dev.talus.proptest.format.Imported.assertRefused;
import static dev.talus.proptest.format.SampleFiles.heights;
import static dev.talus.proptest.format.SampleFiles.r32;
import static dev.talus.proptest.format.SampleFiles.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OarTest {
  /** OpenSimulator declares UTF-16 and writes single bytes. A large region fills several slots. */
  static final String CONTROL =
      """
      <?xml version="1.0" encoding="utf-16"?>
      <archive major_version="1" minor_version="0">
        <creation_info><datetime>1</datetime><id>archive</id></creation_info>
        <regions>
          <row>
            <region><id>id-a</id><dir>1_1_Big_Bay</dir><size_in_meters>512,512</size_in_meters></region>
            <region />
            <region />
          </row>
          <row>
            <region />
            <region />
            <region><id>id-b</id><dir>3_2_Cape</dir></region>
          </row>
        </regions>
      </archive>
      """;

  static final String SETTINGS =
      "<RegionSettings><Terrain><WaterHeight>20.5</WaterHeight></Terrain></RegionSettings>";

  @TempDir Path directory;

  private Path oar(Map<String, byte[]> files) throws IOException {
    return Files.write(directory.resolve("a.oar"), SampleFiles.gzip(SampleFiles.tar(files)));
  }

  private Path twoRegions(String control) throws IOException {
    return oar(
        Map.of(
            "archive.xml",
            utf8(control),
            "assets/" + "long".repeat(40),
            new byte[1000],
            "regions/1_1_Big_Bay/settings/Big Bay.xml",
            utf8(SETTINGS),
            "regions/1_1_Big_Bay/terrains/Big Bay.r32",
            r32(heights(512 * 512, n -> n)),
            "regions/3_2_Cape/terrains/Cape.r32",
            r32(heights(256 * 256, n -> -1 - n))));
  }

  @Test
  void regionsAreJoinedWithNoDataInTheGaps() throws IOException {
    Imported map = new Imported(twoRegions(CONTROL));
    assertThat(new int[] {map.grid.columns(), map.grid.rows()}).containsExactly(768, 512);
    assertThat(new float[] {map.at(1, 2), map.at(511, 511), map.at(512, 256), map.at(767, 257)})
        .containsExactly(1025, 512 * 512 - 1, -1, -512);
    assertThat(map.at(512, 255)).isNaN();
    assertThat(map.properties).containsEntry("water", "20.5");
  }

  @Test
  void oneRegionIsChosenByIdOrName() throws IOException {
    for (String region : new String[] {"ID-B", "cape"}) {
      assertThat(new Imported(twoRegions(CONTROL), PLAIN.withRegion(region)).heights)
          .isEqualTo(heights(256 * 256, n -> -1 - n));
    }
  }

  @Test
  void aRegionThatIsNotThereIsRefused() {
    assertThatIOException()
        .isThrownBy(() -> new Imported(twoRegions(CONTROL), PLAIN.withRegion("Bay")))
        .withMessageContainingAll("withRegion", "Big Bay", "Cape");
  }

  @Test
  void aHandPackedArchiveLoads() throws IOException {
    Path file =
        oar(Map.of("./terrains/._Île.r32", new byte[7], "./terrains/Île.R32", r32(1, 2, 3, 4)));
    assertThat(new Imported(file).heights).containsExactly(1, 2, 3, 4);
  }

  @Test
  void whatCannotBePlacedIsRefused() throws IOException {
    assertRefused(oar(Map.of("archive.xml", utf8(CONTROL))), "no terrain");
    assertRefused(oar(Map.of("terrains/a.r32", r32(1, 2, 3))), "no square");
    assertRefused(twoRegions(CONTROL.replace("3_2_Cape", "other")), "where", "Cape.r32");
    assertRefused(twoRegions(CONTROL.replace("_version=\"1\"", "_version=\"2\"")), "version 2");
    assertRefused(twoRegions(CONTROL.replace("<region />", "")), "overlap");
  }

  @Test
  void entitiesAreNotExpanded() throws IOException {
    String entity = "<!DOCTYPE a [<!ENTITY x \"1\">]><WaterHeight>&x;</WaterHeight>";
    assertRefused(
        oar(Map.of("settings/a.xml", utf8(entity), "terrains/a.r32", r32(1, 2, 3, 4))),
        "damaged settings/a.xml");
  }
}
