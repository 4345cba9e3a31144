package dev.talus.internal.store.file;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether a path still leads to the same file, without asking for the file's times as Java
 * does. Once its time has been read, Linux gives a file a new one at the very next write, and the
 * fsync that follows may then have to write the inode too, which slows an edit by a sixth.
 */
public final class QuickStat {
  private static final int STATX_INO_AND_SIZE = 0x300;

  // The layout of struct statx.
  private static final int INODE = 32;
  private static final int SIZE = 40;
  private static final int DEVICE = 136;
  private static final int STATX_BYTES = 256;

  private final Libc libc = Libc.get();
  private final MemorySegment name;
  private final long inode;
  private final long device;

  /** Null while a thread is using it. */
  private final AtomicReference<@Nullable MemorySegment> spare = new AtomicReference<>();

  private QuickStat(Path file) {
    name = Libc.name(file, Arena.ofAuto());
    MemorySegment status = takeBuffer();
    var _ = libc.statx(name, STATX_INO_AND_SIZE, status);
    inode = status.get(JAVA_LONG, INODE);
    device = status.get(JAVA_LONG, DEVICE);
    spare.set(status);
  }

  /** For the file that has a name in a folder now. Returns null without native access. */
  public static @Nullable QuickStat of(Folder folder, String name) {
    return folder.isNative() ? new QuickStat(folder.path(name)) : null;
  }

  /** False also if the call fails, so the caller must then ask Java, which names the cause. */
  public boolean isSameFileOfAtLeast(long bytes) {
    MemorySegment status = takeBuffer();
    boolean same =
        libc.statx(name, STATX_INO_AND_SIZE, status)
            && status.get(JAVA_LONG, INODE) == inode
            && status.get(JAVA_LONG, DEVICE) == device
            && status.get(JAVA_LONG, SIZE) >= bytes;
    spare.set(status);
    return same;
  }

  private MemorySegment takeBuffer() {
    MemorySegment buffer = spare.getAndSet(null);
    return buffer != null ? buffer : Arena.ofAuto().allocate(STATX_BYTES, Long.BYTES);
  }
}
