package dev.talus.io.internal.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A private temporary directory, made when first needed and deleted on closing or on Ctrl-C. After
 * a kill, a later one deletes it.
 */
public final class TemporaryFiles implements Closeable {
  private @Nullable Path directory;
  private @Nullable ExitCleanup cleanup;
  private @Nullable AsynchronousFileChannel lock;
  private int count;

  /** The path of a new file, whose name ends in these characters. */
  public Path named(String ending) throws IOException {
    if (directory == null) {
      Path made = Files.createTempDirectory(Leftovers.PREFIX);
      directory = made;
      cleanup = ExitCleanup.ofFolder(made);
      lock = AsynchronousFileChannel.open(made.resolve(Leftovers.LOCK_FILE), CREATE_NEW, WRITE);
      Leftovers.claim(made, lock);
    }
    return directory.resolve(++count + "-" + ending);
  }

  @Override
  public void close() {
    try (ExitCleanup _ = cleanup) {
      IOUtils.closeQuietly(lock);
      if (directory != null) {
        FileUtils.deleteQuietly(directory.toFile());
      }
    }
  }
}
