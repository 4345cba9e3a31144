package dev.talus.proptest.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's files, which are kept beside the checkout and not in it. */
public final class Shared {
  private Shared() {}

  public static Path file(String name) {
    Path file = Path.of(System.getProperty("talus.root"), "..", "shared", name).normalize();
    if (!Files.exists(file) && !"true".equals(System.getenv("CI"))) {
      System.out.println("Skipping a test that needs " + file);
      abort(file + " is missing");
    }
    assertThat(file).exists();
    return file;
  }
}
