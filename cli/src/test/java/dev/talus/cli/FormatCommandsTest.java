package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void optionsThatAFormatLacksAreRefused() {
    talus("export", at("hill"), at("a.tif"), "--scale", "2").failed(1, "r16 or png");
    talus("import", at("hill.asc"), at("copy"), "--north-first").failed(1, "--north-first");
    talus("import", at("hill.asc"), at("copy"), "--format", "jpeg").failed(2, "r32");
  }
}
