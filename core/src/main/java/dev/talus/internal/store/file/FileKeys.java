package dev.talus.internal.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells a folder's files from others of the same name, and the folder from its copies. */
public record FileKeys(Folder folder) {
  /** Linux gives a write's two times the same value, and other systems read the clock twice. */
  private static final Duration ONE_WRITE = Duration.ofMillis(10);

  /**
   * What tells a file from another of the same name, such as its inode. It must exist. On Windows
   * that is only its real path, which is enough for a file that someone has a {@link Folder#hold}
   * on.
   */
  public Object of(String name) {
    BasicFileAttributes attributes = folder.attributes(name);
    if (attributes == null) {
      throw folder.missing(name);
    }
    return of(name, attributes);
  }

  private Object of(String name, BasicFileAttributes attributes) {
    Object key = folder.isOnWindows() ? null : attributes.fileKey();
    return key != null ? key : folder.resolve(name);
  }

  /** Returns null unless a name still stands for the file that has this key. */
  public @Nullable BasicFileAttributes ifSame(String name, Object key) {
    BasicFileAttributes now = folder.attributes(name);
    return now != null && of(name, now).equals(key) ? now : null;
  }

  /** Fails unless a name still stands for the file that has this key. */
  public BasicFileAttributes requireSame(String name, Object key) {
    BasicFileAttributes now = ifSame(name, key);
    if (now == null) {
      throw Failures.replaced(folder.path(name));
    }
    return now;
  }

  /** Fails unless the folder's path, too, still leads to that file. It costs one system call. */
  public BasicFileAttributes requireInPlace(String name, Object key) {
    try {
      BasicFileAttributes now = Files.readAttributes(folder.path(name), BasicFileAttributes.class);
      if (folder.isOnWindows() ? folder.isInPlace() : of(name, now).equals(key)) {
        return now;
      }
    } catch (NoSuchFileException _) {
      // Gone is as bad as replaced.
    } catch (IOException e) {
      throw folder.failure(e);
    }
    throw Failures.replaced(folder.path(name));
  }

  /** A file's inode number, or 0 on Windows, which tells none without native access. */
  public long inode(String name) {
    return folder.isOnWindows()
        ? 0
        : folder.callOn(name, file -> (long) Files.getAttribute(file, "unix:ino"));
  }

  /**
   * A number that no copy of the folder shares. It comes from the guard file, which is never
   * written: no copying tool can keep both its inode and its change time. The control file's inode
   * counts too, for tools that replace only the files that differ. The device is left out, because
   * its number may differ after a reboot.
   */
  public long copyId() {
    Status guard = status(FileNames.GUARD);
    String files = guard.inode + " " + guard.changed + " " + status(FileNames.CONTROL).inode;
    return UUID.nameUUIDFromBytes(files.getBytes(UTF_8)).getLeastSignificantBits();
  }

  /**
   * Whether the control file's time has been set back since it was last written. A tool that
   * restores a backup in place does that, and may leave no other trace.
   */
  public boolean isControlBackdated() {
    Status control = status(FileNames.CONTROL);
    return control.changed.isAfter(control.modified.plus(ONE_WRITE));
  }

  /** Only {@code changed} is beyond the reach of other programs. */
  record Status(long inode, Instant modified, Instant changed) {}

  private Status status(String name) {
    Path file = folder.resolve(name);
    if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return folder.call(() -> Kernel32.get().status(file));
    }
    Map<String, Object> unix =
        folder.call(() -> Files.readAttributes(file, "unix:ino,lastModifiedTime,ctime"));
    return new Status(
        (long) requireNonNull(unix.get("ino")),
        ((FileTime) requireNonNull(unix.get("lastModifiedTime"))).toInstant(),
        ((FileTime) requireNonNull(unix.get("ctime"))).toInstant());
  }
}
