package dev.talus.proptest.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** File systems that only one child sees. */
public final class Mounts {
  private Mounts() {}

  /**
   * A launcher for a {@link Jvm} that runs a mount command first, in which {@code $0} is a
   * directory. It skips the test where that is not allowed.
   */
  public static List<String> launcher(String mount, Path directory) {
    String script = mount + " && exec \"$@\"";
    List<String> launcher =
        Stream.of("-m", "-rm")
            .map(flags -> List.of("unshare", flags, "sh", "-c", script, directory.toString()))
            .filter(
                start -> Jvm.succeeds(Stream.concat(start.stream(), Stream.of("true")).toList()))
            .findFirst()
            .orElse(List.of());
    assumeTrue(!launcher.isEmpty(), "this system cannot run: " + mount);
    return launcher;
  }
}
