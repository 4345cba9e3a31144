package dev.talus.io.internal.file;

import java.io.File;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * Deletes a file or a folder if the JVM ends before this is closed, as it does on Ctrl-C without
 * running any {@code finally}. Unlike a bare {@link File#deleteOnExit}, it keeps nothing once it is
 * closed.
 */
final class ExitCleanup implements AutoCloseable {
  private final Thread hook;

  static ExitCleanup ofFile(Path file) {
    // The JDK deletes such files after all hooks have ended, so a server whose own hook waits for
    // a running export still gets its file.
    return new ExitCleanup(file, file.toFile()::deleteOnExit);
  }

  static ExitCleanup ofFolder(Path folder) {
    return new ExitCleanup(folder, () -> FileUtils.deleteQuietly(folder.toFile()));
  }

  private ExitCleanup(Path path, Runnable deletion) {
    hook = new Thread(deletion, "talus-cleanup");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The JVM is already ending.
      path.toFile().deleteOnExit();
    }
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The JVM is ending, and hooks can no longer be removed.
    }
  }
}
