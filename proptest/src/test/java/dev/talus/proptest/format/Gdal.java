package dev.talus.proptest.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.talus.proptest.support.Effort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** GDAL's programs. Without them a test is skipped, except in CI. */
final class Gdal {
  private Gdal() {}

  /** Rows of arguments with commas between. Each costs runs of GDAL, so only a campaign has all. */
  static Stream<Object[]> rows(int inShortForm, String... rows) {
    return Stream.of(rows)
        .limit(Effort.size(inShortForm, rows.length))
        .map(row -> row.split(", ", -1));
  }

  /** Runs a command whose words have no spaces in a directory, and returns what it printed. */
  static String run(Path directory, String command) throws IOException {
    Process process;
    try {
      process =
          new ProcessBuilder(command.split(" +", -1))
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      if ("true".equals(System.getenv("CI"))) {
        throw e;
      }
      System.out.println("Skipping a test that needs GDAL");
      return abort("GDAL is not installed");
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }
}
