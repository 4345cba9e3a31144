package dev.talus.io.internal.file;

import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file so that it appears whole or not at all. */
public final class WholeFile {
  /** Produces the file's bytes. */
  public interface Payload {
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  public static void write(Path file, long bytes, boolean overwrite, Payload content)
      throws IOException {
    Path target = mayReplace(file, overwrite) ? file.toRealPath() : file.toAbsolutePath();
    Path directory = target.getParent();
    if (directory == null || !Files.isDirectory(directory)) {
      throw new IOException(file + " cannot be written: there is no directory " + directory);
    }
    // Not Files.createTempFile, whose owner-only permissions would pass to the result.
    Path partial = directory.resolve(Leftovers.PREFIX + UUID.randomUUID() + ".partial");
    try (ExitCleanup _ = ExitCleanup.ofFile(partial)) {
      try {
        fill(
            partial,
            target,
            out -> {
              // Only now, since what killed jobs left may have taken the room.
              requireRoom(file, bytes, directory);
              content.writeTo(out);
            });
        publish(partial, target, overwrite);
      } finally {
        Files.deleteIfExists(partial);
      }
    }
    // Windows cannot open a directory, but flushes a file's name with the file.
    var _ = fsync(directory, StandardOpenOption.READ) || fsync(target, StandardOpenOption.WRITE);
  }

  /** Whether there is a file to replace. Throws if there is something that must stay. */
  private static boolean mayReplace(Path file, boolean overwrite) throws IOException {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + " is not a regular file");
    }
    if (!overwrite && Files.size(file) > 0) {
      throw new IOException(
          "%s already exists: choose another name, or give %s"
              .formatted(file, Hint.of(Setting.OVERWRITE, true)));
    }
    return true;
  }

  private static void requireRoom(Path file, long bytes, Path directory) throws IOException {
    long free = Files.getFileStore(directory).getUsableSpace();
    if (bytes > free) {
      throw new IOException(
          "%s would take %s bytes, and its disk has %s".formatted(file, bytes, free));
    }
  }

  private static void fill(Path partial, Path target, Payload content) throws IOException {
    // An interrupt closes neither of these, and Windows lets the exit hook delete their file.
    try (OutputStream out = Files.newOutputStream(partial);
        var channel = AsynchronousFileChannel.open(partial, StandardOpenOption.WRITE)) {
      Leftovers.claim(partial, channel);
      keepPermissions(target, partial);
      BufferedOutputStream buffered = new BufferedOutputStream(out);
      content.writeTo(buffered);
      buffered.flush();
      channel.force(true);
    }
  }

  /** Someone else may have saved a file under the name while this one was being written. */
  private static void publish(Path partial, Path target, boolean overwrite) throws IOException {
    try {
      // Unlike a rename, a hard link never replaces anything.
      Files.createLink(target, partial);
    } catch (FileSystemException | UnsupportedOperationException _) {
      // The name is taken, or the file system has no hard links.
      mayReplace(target, overwrite);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Makes the new name survive a power cut. A failure is no error, as the file is in place. */
  private static boolean fsync(Path path, OpenOption access) {
    try (var channel = AsynchronousFileChannel.open(path, access)) {
      channel.force(true);
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  private static void keepPermissions(Path replaced, Path partial) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(replaced, PosixFileAttributeView.class);
    if (view != null && Files.exists(replaced)) {
      Files.setPosixFilePermissions(partial, view.readAttributes().permissions());
    }
  }
}
