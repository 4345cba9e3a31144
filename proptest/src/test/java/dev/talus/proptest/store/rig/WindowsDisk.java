package dev.talus.proptest.store.rig;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Real files on Linux under the strictest of Windows's rules: no directory is fsynced, and no file
 * that this process has open or mapped is deleted, renamed or replaced.
 */
public class WindowsDisk extends UnforcedDisk.Idle {
  public final AtomicInteger refusals = new AtomicInteger();

  @Override
  public boolean isWindows() {
    return true;
  }

  @Override
  public void fsyncDirectory(Path directory) throws IOException {
    throw new AccessDeniedException(directory.toString());
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    requireUnused(from);
    requireUnused(to);
    super.rename(from, to);
  }

  @Override
  public void delete(Path file) throws IOException {
    requireUnused(file);
    super.delete(file);
  }

  private void requireUnused(Path file) throws IOException {
    if (isInUse(file)) {
      refusals.incrementAndGet();
      throw new AccessDeniedException(file.toString());
    }
  }

  /** Takes a real path. */
  public static boolean isInUse(Path file) throws IOException {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          if (Files.readSymbolicLink(descriptor).equals(file)) {
            return true;
          }
        } catch (NoSuchFileException _) {
          // It has been closed since the listing.
        }
      }
    }
    return Files.readString(Path.of("/proc/self/maps")).contains(file + "\n");
  }
}
