package dev.talus.proptest.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** GDAL's programs. Without them a test is skipped, except in CI. */
final class Gdal {
  private Gdal() {}

  /** Rows of arguments with commas between. */
  static Stream<Object[]> rows(String... rows) {
    return Stream.of(rows).map(row -> row.split(", ", -1));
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
