package dev.talus.bench.peer;

import com.github.stephengold.joltjni.Jolt;
import dev.talus.bench.scene.TemporaryWorlds;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The native half of jolt-jni, for Linux on x86-64. */
final class JoltLibrary {
  private static boolean loaded;

  private JoltLibrary() {}

  /** Must come before any other use of Jolt. */
  @SuppressWarnings("restricted") // Loading the peer's native library is the point.
  static synchronized void load() {
    if (loaded) {
      return;
    }
    try (InputStream in =
        Jolt.class.getResourceAsStream("/linux/x86-64/com/github/stephengold/libjoltjni.so")) {
      Path library = TemporaryWorlds.directory().resolve("libjoltjni.so");
      Files.copy(Objects.requireNonNull(in), library);
      System.load(library.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Jolt.registerDefaultAllocator();
    Jolt.newFactory();
    Jolt.registerTypes();
    loaded = true;
  }
}
