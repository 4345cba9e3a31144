package dev.talus.internal.store.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The locks that Java has without native access. On POSIX systems they belong to the whole process,
 * and closing any handle to their file drops them all. On Windows they belong to one handle, and
 * forbid reading and writing their bytes, so only empty files are locked. Only {@code tryLock} is
 * used, because it neither blocks nor closes the channel of an interrupted thread.
 */
final class ChannelLocks implements RangeLocks {
  private static final Path LOCK_TABLE = Path.of("/proc/locks");

  private final FileChannel channel;
  private final Path file;
  private final boolean canBeLost;
  private final Map<Long, FileLock> held = new HashMap<>();

  ChannelLocks(FileChannel channel, Path file, boolean canBeLost) {
    this.channel = channel;
    this.file = file;
    this.canBeLost = canBeLost;
  }

  @Override
  public boolean tryLock(long position, boolean shared) throws IOException {
    FileLock lock = channel.tryLock(position, 1, shared);
    if (lock != null) {
      held.put(position, lock);
    }
    return lock != null;
  }

  @Override
  public void unlock(long position) throws IOException {
    FileLock lock = held.remove(position);
    if (lock != null && lock.isValid()) {
      lock.release();
    }
  }

  @Override
  public boolean isFree(long from, long to) throws IOException {
    try (FileLock probe = channel.tryLock(from, to - from, false)) {
      return probe != null;
    }
  }

  @Override
  public boolean hasExclusive(long from, long to) throws IOException {
    try (FileLock probe = channel.tryLock(from, to - from, true)) {
      return probe == null;
    }
  }

  /**
   * Java cannot ask for a lock's holder, but Linux lists them. The device is not compared, because
   * overlay and Btrfs list another than the one that they report for the file.
   */
  @Override
  public long firstLocked(long from, long to) throws IOException {
    long first = to;
    if (Files.isReadable(LOCK_TABLE)) {
      Object inode = Files.getAttribute(file, "unix:ino");
      Matcher lock =
          Pattern.compile(" READ +\\S+ +\\w+:\\w+:" + inode + " (\\d+) ")
              .matcher(Files.readString(LOCK_TABLE));
      while (lock.find()) {
        long start = Long.parseLong(lock.group(1));
        first = start >= from ? Math.min(first, start) : first;
      }
    }
    return first;
  }

  @Override
  public boolean canBeLost() {
    return canBeLost;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
