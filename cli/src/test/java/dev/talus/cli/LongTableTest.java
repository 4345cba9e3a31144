package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command keeps nothing for the rows that it has answered. */
@Tag("campaign")
@Tag("campaign-only")
class LongTableTest {
  /** One object of 16 bytes kept for each would overflow the heap. */
  private static final int ROWS = 10_000_000;

  @Test
  void millionsOfRowsStreamThroughASmallHeap(@TempDir Path directory)
      throws IOException, InterruptedException {
    Path world = directory.resolve("world");
    Path errors = directory.resolve("errors");
    Path table =
        Files.writeString(directory.resolve("table"), "name;x;y\n" + "well;1,5;2\n".repeat(ROWS));
    talus("create", world, "--size", 9, "--fill", 7).succeeded();
    Process height =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("talus.root"), "talus.args"),
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "height",
                world.toString())
            .redirectInput(table.toFile())
            .redirectError(errors.toFile())
            .start();
    try (BufferedReader out = height.inputReader(UTF_8)) {
      long answered = out.lines().filter("well,1.5,2,7.0"::equals).count();
      int code = height.waitFor();
      assertThat(code).as(Files.readString(errors)).isZero();
      assertThat(answered).isEqualTo(ROWS);
      assertThat(errors).content().doesNotContain("talus:");
    } finally {
      height.destroyForcibly();
    }
  }
}
