package dev.talus.io.internal.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A private temporary directory, made when first needed and deleted on closing or on Ctrl-C. */
public final class TemporaryFiles implements Closeable {
  private @Nullable Path directory;
  private @Nullable Thread hook;
  private int count;

  /** The path of a new file, whose name ends in these characters. */
  public Path named(String ending) throws IOException {
    if (directory == null) {
      Path made = Files.createTempDirectory("talus");
      directory = made;
      hook = new Thread(() -> FileUtils.deleteQuietly(made.toFile()), "talus-cleanup");
      try {
        Runtime.getRuntime().addShutdownHook(hook);
      } catch (IllegalStateException _) {
        // The JVM is already ending, and waits for the hook that called this.
      }
    }
    return directory.resolve(++count + "-" + ending);
  }

  @Override
  public void close() {
    if (directory != null) {
      FileUtils.deleteQuietly(directory.toFile());
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException _) {
        // The JVM is ending, and hooks can no longer be removed.
      }
    }
  }
}
