package dev.talus.proptest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's example compiles, runs, and prints what its comment says. */
class ReadmeTest {
  @Test
  void theExampleDoesWhatItSays(@TempDir Path folder) throws IOException, InterruptedException {
    String readme = Files.readString(Path.of(System.getProperty("talus.root", "."), "README.md"));
    Matcher example = Pattern.compile("(?s)```java\n(.*?// prints ([^\n]*).*?)```").matcher(readme);
    assertThat(example.find()).isTrue();
    Files.writeString(folder.resolve("Hill.java"), example.group(1));

    Path errors = folder.resolve("errors");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                Jvm.WRITER_FLAGS,
                "-cp",
                System.getProperty("java.class.path"),
                "Hill.java")
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    String printed = new String(java.getInputStream().readAllBytes(), UTF_8);

    assertThat(java.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(printed.strip()).isEqualTo(example.group(2));
  }
}
