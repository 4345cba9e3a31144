package dev.talus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar in an empty folder, without the launcher or its flags. */
class JarAloneIT {
  @Test
  void theDemoUsesVectorsAndASecondProcessAndLeavesOnlyItsPicture(
      @TempDir Path parent, @TempDir Path logs) throws IOException, InterruptedException {
    Path folder = Files.createDirectory(parent.resolve("empty folder"));
    Files.copy(
        Path.of(System.getProperty("talus.root"), "cli/target/talus.jar"),
        folder.resolve("talus.jar"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process demo =
        new ProcessBuilder(java, "-Djava.io.tmpdir=" + parent, "-jar", "talus.jar", "demo")
            .directory(folder.toFile())
            .redirectError(logs.resolve("errors").toFile())
            .start();
    String out = new String(demo.getInputStream().readAllBytes(), UTF_8);
    int code = demo.waitFor();
    List<String> errors = Files.readAllLines(logs.resolve("errors"));
    assertThat(code).as("%s%s", out, errors).isZero();
    // Without the launcher's flag, the first JVM warns of Unsafe. Nothing else may be said.
    assertThat(errors)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("WARNING: .*(Unsafe|Please consider reporting).*"));
    assertThat(out).contains("An island", "in one batch (vector-");
    assertThat(folder.toFile().list()).containsExactly("talus.jar");
    assertThat(parent.toFile().list()).hasSize(2).anyMatch(name -> name.endsWith(".png"));
    assertThat(out.lines().filter(line -> line.contains("sees revision"))).hasSize(3);
  }
}
