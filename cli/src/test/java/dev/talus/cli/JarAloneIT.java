package dev.talus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar in an empty folder, without the launcher or its flags. */
class JarAloneIT {
  @Test
  void theDemosSecondProcessSeesEveryEdit(@TempDir Path parent)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectory(parent.resolve("empty folder"));
    Files.copy(
        Path.of(System.getProperty("talus.root"), "cli/target/talus.jar"),
        folder.resolve("talus.jar"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process demo =
        new ProcessBuilder(java, "-Djava.io.tmpdir=" + parent, "-jar", "talus.jar", "demo")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String out = new String(demo.getInputStream().readAllBytes(), UTF_8);
    assertThat(demo.waitFor()).as(out).isZero();
    assertThat(out.lines().filter(line -> line.contains("sees revision"))).hasSize(3);
  }
}
