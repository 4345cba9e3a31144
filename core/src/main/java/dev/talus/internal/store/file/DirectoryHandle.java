package dev.talus.internal.store.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An open directory, held as firmly as the system allows.
 *
 * <p>Reading goes through a {@link SecureDirectoryStream}, which needs no JVM flag. That will not
 * do for writing, as Chronicle wants a path, so on Linux a writer goes through {@code
 * /proc/self/fd}. Windows does not let a directory be moved while a file in it is open, so there
 * the real path will do, and only a link on the way can come to lead elsewhere. Other systems use
 * the plain path, and check each time where that leads.
 */
final class DirectoryHandle implements Closeable {
  private static final int NONE = -1;

  private final Path origin;
  private final @Nullable SecureDirectoryStream<Path> stream;
  private final @Nullable Object key;
  private int descriptor = NONE;
  private @Nullable Path anchor;

  /** For a system without file keys. */
  static DirectoryHandle byRealPath(Path origin) throws IOException {
    return new DirectoryHandle(origin, origin.toRealPath());
  }

  private DirectoryHandle(Path origin, Path real) {
    this.origin = origin;
    stream = null;
    key = null;
    anchor = real;
  }

  DirectoryHandle(Path origin, boolean useLibc) throws IOException {
    this.origin = origin;
    stream = openStream(origin);
    try {
      key =
          stream == null
              ? keyOf(origin)
              : stream
                  .getFileAttributeView(BasicFileAttributeView.class)
                  .readAttributes()
                  .fileKey();
      if (useLibc) {
        descriptor = Libc.get().open(origin, Libc.O_PATH);
        Path link = Path.of("/proc/self/fd/" + descriptor);
        anchor = leadsHere(link) ? link : null;
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @SuppressWarnings("StreamResourceLeak") // The handle closes it.
  private static @Nullable SecureDirectoryStream<Path> openStream(Path path) throws IOException {
    try {
      DirectoryStream<Path> entries = Files.newDirectoryStream(path);
      if (entries instanceof SecureDirectoryStream<Path> secure) {
        return secure;
      }
      entries.close();
    } catch (AccessDeniedException _) {
      // A reader need not be allowed to list the directory.
    }
    return null;
  }

  private static @Nullable Object keyOf(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  private boolean leadsHere(Path path) {
    try {
      if (key == null && anchor != null) {
        // Finding the real path costs a system call for each name in it.
        return anchor.equals(path.toAbsolutePath()) || anchor.equals(path.toRealPath());
      }
      return Objects.equals(keyOf(path), key);
    } catch (IOException _) {
      return false;
    }
  }

  boolean isInPlace() {
    return leadsHere(origin);
  }

  /** Whether {@link Libc} is in use. */
  boolean isNative() {
    return descriptor != NONE;
  }

  /** A path that leads to this directory. */
  Path path() {
    if (anchor != null) {
      return anchor;
    }
    if (!isInPlace()) {
      throw Failures.replaced(origin);
    }
    return origin;
  }

  String withUsersPath(String message) {
    return anchor == null ? message : message.replace(anchor.toString(), origin.toString());
  }

  FileChannel openForReading(String name) throws IOException {
    if (stream == null) {
      return FileChannel.open(path().resolve(name));
    }
    try {
      return (FileChannel) stream.newByteChannel(Path.of(name), Set.of(StandardOpenOption.READ));
    } catch (AccessDeniedException e) {
      // The stream names the file without its directory.
      FileSystemException named = new AccessDeniedException(origin.resolve(name).toString());
      named.addSuppressed(e);
      throw named;
    }
  }

  BasicFileAttributes attributes(String name) throws IOException {
    return stream == null
        ? Files.readAttributes(path().resolve(name), BasicFileAttributes.class)
        : stream.getFileAttributeView(Path.of(name), BasicFileAttributeView.class).readAttributes();
  }

  @Override
  public void close() throws IOException {
    if (descriptor != NONE) {
      anchor = null;
      Libc.get().close(descriptor);
      descriptor = NONE;
    }
    if (stream != null) {
      stream.close();
    }
  }
}
