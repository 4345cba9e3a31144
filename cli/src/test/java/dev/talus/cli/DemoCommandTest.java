package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.cli.demo.DemoTown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DemoCommandTest {
  @TempDir Path directory;

  @Test
  void showsTheModesDisagreeingAndDrawsTheTownBesideTheWorld() throws IOException {
    Path picture = directory.resolve("new/island.png");
    assertThat(talus("demo", picture.getParent()).succeeded())
        .contains(picture.toString())
        .endsWith("./talus view " + picture.resolveSibling("island") + "\n")
        .containsPattern("z +primary +down +up +upav +near\n")
        .containsPattern("one floor up +43.25 +40.00 +51.00 +40.25 +40.25 +43.25\n")
        .containsPattern("brushing a column +40.50 +40.00 +45.50 +45.50 +40.50 +40.50\n");
    Drawing map = Drawing.read(picture);
    assertThat(map.isBlue(5, 5)).isTrue();
    assertThat(map.isBlue(410, 620)).isFalse();
    assertThat(DemoTown.SIGHTS).anyMatch(sight -> map.isRed((int) sight.x(), (int) sight.y()));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Tag("campaign")
  @Tag("campaign-only")
  void leavesNoTemporaryFileWhenItIsStopped() throws IOException, InterruptedException {
    Process demo =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("talus.root"), "talus.args"),
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "demo")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(demo.inputReader(UTF_8).readLine()).startsWith("An island");
      // Process.destroy would also close the pipe, and so end the demo in the ordinary way.
      demo.toHandle().destroy();
      assertThat(demo.waitFor()).isNotZero();
    } finally {
      demo.destroyForcibly();
    }
    assertThat(directory.toFile().list())
        .filteredOn(
            name -> !name.endsWith(".png") || directory.resolve(name).toFile().length() == 0)
        .isEmpty();
  }

  @Test
  void keepsAPictureThatIsThere() throws IOException {
    Path picture = Files.writeString(directory.resolve("island.png"), "mine");
    talus("demo", directory).failed(1, "island.png already exists");
    assertThat(directory.toFile().list()).containsExactly("island.png");
    assertThat(picture).hasContent("mine");
  }
}
