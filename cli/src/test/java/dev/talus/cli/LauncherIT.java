package dev.talus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and the packaged jar, from a shell in another directory. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  @TempDir Path directory;
  @TempDir Path logs;

  private Run shell(String script) throws IOException, InterruptedException {
    Path errors = logs.resolve("errors");
    // Through a file, so that this JVM's locale cannot change the script's letters.
    Path file = Files.writeString(logs.resolve("script"), script);
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-e", file.toString())
            .directory(directory.toFile())
            .redirectError(errors.toFile());
    builder
        .environment()
        .put("TALUS", Path.of(System.getProperty("talus.root"), "talus").toString());
    builder.environment().put("JAVA25_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(errors));
  }

  @Test
  void importsAndAnswersWithoutNoiseWhateverTheLocaleAndTheNames() throws Exception {
    Run run =
        shell(
            """
            export LC_ALL=C TALUS_OPTS='-Duser.language=tr -Duser.country=TR'
            printf 'ELEVDUMP VERSION 2\\n0 0 64 64 4 1 1 0 1520' > 'mön dump.TXT'
            "$TALUS" import 'mön dump.TXT' 'île 1' --fold MAIN
            echo -3.5,6 | "$TALUS" height 'île 1'
            "$TALUS" info 'île 1' | grep -q vector-
            rm -r 'mön dump.TXT' 'île 1'
            """);
    assertThat(run).isEqualTo(new Run(0, "x,y,height\n-3.5,6,15.2\n", ""));
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aMissingLocaleAndAnEarlyReaderAreNoFailures() throws Exception {
    Run run =
        shell(
            """
            export LC_ALL= LANG=xx_YY.UTF-8
            "$TALUS" create île --size 9
            yes 1,2 | "$TALUS" height île | head -n 2
            """);
    assertThat(run.out()).isEqualTo("x,y,height\n1,2,0.0\n");
    assertThat(run.err()).doesNotContain("talus");
  }

  @Test
  void theJarAloneWritesWithoutWarnings() throws Exception {
    Run run =
        shell(
            """
            "$JAVA25_HOME/bin/java" -jar "${TALUS%talus}cli/target/talus.jar" create w --size 9
            """);
    assertThat(run).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void printsItsVersionAndFailsInOneLine() throws Exception {
    assertThat(shell("\"$TALUS\" --version").succeeded()).matches("talus \\d+\\.\\d+\\.\\d+\n");
    shell("\"$TALUS\" info nowhere").failed(1, "nowhere is not a Talus world");
    shell("\"$TALUS\"").failed(2, "--help");
  }
}
