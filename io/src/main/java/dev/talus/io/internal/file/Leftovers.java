package dev.talus.io.internal.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * Deletes the unfinished files and temporary folders of jobs that were killed. A running job holds
 * a lock on its own, which the system frees however the job ends.
 */
final class Leftovers {
  /** Starts the name of each such file and folder, and says which JVM made it. */
  static final String PREFIX =
      ".talus-" + HexFormat.of().toHexDigits(new SecureRandom().nextLong()) + "-";

  /** The file in a temporary folder that bears the folder's lock. */
  static final String LOCK_FILE = "lock";

  private static final Pattern NAME = Pattern.compile("\\.talus-\\p{XDigit}{16}-.+");

  /** Past the end of any file, because Windows lets nobody else write to locked bytes. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  /** Spares a job that has yet to take its lock, or whose lock this host cannot see. */
  private static final Duration LEAST_AGE = Duration.ofMinutes(1);

  private static final Set<Path> sweptLately = new HashSet<>();
  private static long forgottenAt = System.nanoTime();

  private Leftovers() {}

  /** Marks a new file or folder as in use until the channel closes, and clears up beside it. */
  static void claim(Path made, AsynchronousFileChannel lock) {
    try {
      var _ = lock.tryLock(LOCKED_BYTE, 1, false);
      Path folder = Objects.requireNonNull(made.toAbsolutePath().getParent());
      if (isDue(folder)) {
        sweep(folder, made);
      }
    } catch (IOException | DirectoryIteratorException _) {
      // The job can do without locks, and without the right to list the folder.
    }
  }

  /** Listing a folder for each of its many tiles would cost the square of their number. */
  private static synchronized boolean isDue(Path folder) {
    if (System.nanoTime() - forgottenAt > LEAST_AGE.toNanos()) {
      sweptLately.clear();
      forgottenAt = System.nanoTime();
    }
    return sweptLately.add(folder);
  }

  private static void sweep(Path folder, Path own) throws IOException {
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(folder, Leftovers::isOfOtherJvm)) {
      for (Path entry : entries) {
        if (isAbandoned(entry, own)) {
          FileUtils.deleteQuietly(entry.toFile());
        }
      }
    }
  }

  /** This JVM's own are never opened, because closing a file drops the process's locks on it. */
  private static boolean isOfOtherJvm(Path entry) {
    String name = String.valueOf(entry.getFileName());
    return NAME.matcher(name).matches() && !name.startsWith(PREFIX);
  }

  private static boolean isAbandoned(Path entry, Path own) {
    try {
      var attributes = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
      // Another user could swap a folder for a link while it is being emptied.
      return Files.getOwner(entry, NOFOLLOW_LINKS).equals(Files.getOwner(own))
          && attributes.lastModifiedTime().toInstant().isBefore(Instant.now().minus(LEAST_AGE))
          && isUnlocked(attributes.isDirectory() ? entry.resolve(LOCK_FILE) : entry);
    } catch (IOException | OverlappingFileLockException _) {
      // It cannot be judged, or another thread is looking at it.
      return false;
    }
  }

  private static boolean isUnlocked(Path file) throws IOException {
    try (var channel = AsynchronousFileChannel.open(file, READ, NOFOLLOW_LINKS)) {
      return channel.tryLock(LOCKED_BYTE, 1, true) != null;
    } catch (NoSuchFileException _) {
      // The job was killed as it made or emptied its folder.
      return true;
    }
  }
}
