package dev.talus.internal.store;

import static dev.talus.internal.page.PageLayout.INT;
import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Mixer;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/**
 * The one file that says which revision a world is at. It is never replaced or resized.
 *
 * <pre>
 *      0  {@link WorldHeader}
 *  4,096  int64 published revision, int64 its complement, int64 busy word
 *  4,120  {@link ReuseLog}
 *  6,176  history of 252 int64: for each of the latest revisions, what its record summed to
 *  8,192  ring of 4,096 int32: the slots that the latest commits stamped
 * 24,576  {@link Commit} of the latest even revision
 * 57,344  {@link Commit} of the latest odd revision
 * </pre>
 *
 * <p>Only the header and the commit records need to be durable; the rest are hints.
 */
final class ControlFile implements AutoCloseable {
  static final int RING_SLOTS = 4096;

  private static final int PUBLISHED_OFFSET = 4096;
  private static final int BUSY_OFFSET = PUBLISHED_OFFSET + 2 * Long.BYTES;
  private static final int HISTORY_OFFSET = 6176;
  private static final int HISTORY_ENTRIES = 252;
  private static final int RING_OFFSET = 8192;
  private static final int COMMITS_OFFSET = RING_OFFSET + RING_SLOTS * Integer.BYTES;
  private static final int BYTES = COMMITS_OFFSET + 2 * Commit.MAX_BYTES;

  private final Folder folder;
  private final Path path;
  private final Object fileKey;
  private final FileTime modifiedAtOpening;
  private final MemorySegment headerAtOpening;
  private final WorldHeader header;
  private final Arena arena = Arena.ofShared();
  private final long publishedAtOpening;
  private volatile MemorySegment bytes;

  /** The latest revision that this process has read or written. */
  private volatile @Nullable Seen seen;

  private record Seen(long revision, int checksum) {}

  ControlFile(Folder folder) {
    this.folder = folder;
    path = folder.path(FileNames.CONTROL);
    fileKey = folder.key(FileNames.CONTROL);
    modifiedAtOpening = requireInPlace().lastModifiedTime();
    // The version comes first, because a newer format may have another length.
    byte[] start = folder.read(FileNames.CONTROL, WorldHeader.BYTES);
    header = WorldHeader.decode(start, path);
    headerAtOpening = MemorySegment.ofArray(start);
    bytes = folder.map(FileNames.CONTROL, BYTES, arena);
    publishedAtOpening = published();
  }

  static void create(Folder folder, WorldHeader header, Commit first) {
    try (OutputFile out = folder.write(FileNames.CONTROL)) {
      // Written in full, so that no later commit needs disk space here.
      out.write(0, new byte[BYTES]);
      out.write(0, header.encode());
      writeCommit(out, first);
      publish(out, first.revision());
      out.fsync();
    }
  }

  /** Fails if the world's path no longer leads to this file. */
  BasicFileAttributes requireInPlace() {
    return folder.requireInPlace(FileNames.CONTROL, fileKey);
  }

  /**
   * Makes the mapping safe to read, given the file's present attributes, and maps the file again if
   * an overlay file system has copied it up. The old mapping then never changes, while the file's
   * time does.
   */
  void refresh(BasicFileAttributes now) {
    Failures.requireLength(path, now.size(), BYTES);
    if (published() == publishedAtOpening && !now.lastModifiedTime().equals(modifiedAtOpening)) {
      byte[] start = folder.read(FileNames.CONTROL, BUSY_OFFSET);
      Failures.requireLength(path, start.length, BUSY_OFFSET);
      if (published(MemorySegment.ofArray(start)) > published()) {
        bytes = folder.map(FileNames.CONTROL, BYTES, arena);
      }
    }
  }

  /** Whether another world, or this one with another history, has been copied over the file. */
  boolean isOverwritten() {
    MemorySegment start = bytes.asSlice(0, WorldHeader.BYTES);
    if (start.mismatch(headerAtOpening) >= 0) {
      // Damage and a newer format have names of their own.
      WorldHeader.decode(start.toArray(ValueLayout.JAVA_BYTE), path);
      return true;
    }
    Seen last = seen;
    if (last == null || recordChecksum(last.revision) == last.checksum) {
      return false;
    }
    // A record is overwritten only after the next one has been published.
    VarHandle.acquireFence();
    long published = published();
    if (published > last.revision) {
      long entry = bytes.get(LONG, historyOffset(last.revision));
      return entry == historyEntry(last.revision, (int) entry) && (int) entry != last.checksum;
    }
    Commit.Whole record = record(last.revision);
    if (record != null) {
      record.requireKnownFormat(path);
    }
    return published >= 0 && (published < last.revision || record != null);
  }

  /** Notes a committed revision, for {@link #isOverwritten}. */
  synchronized void remember(long revision) {
    Commit.Whole record = record(revision);
    Seen last = seen;
    if (record != null
        && record.revision() == revision
        && (last == null || last.revision < revision)) {
      seen = new Seen(revision, record.checksum());
    }
  }

  /** Keeps the newest revision's checksum for longer than its record lasts. */
  void writeHistory(OutputFile out, long revision) {
    out.write(historyOffset(revision), words(historyEntry(revision, recordChecksum(revision))));
  }

  /** The high half shows whether the entry is whole, and of this revision. */
  private static long historyEntry(long revision, int checksum) {
    long low = Integer.toUnsignedLong(checksum);
    return Mixer.mix(Mixer.mix(revision) ^ low) << Integer.SIZE | low;
  }

  private int recordChecksum(long revision) {
    return bytes.get(INT, commitOffset(revision));
  }

  ReuseLog reuseLog() {
    return new ReuseLog(bytes);
  }

  Path path() {
    return path;
  }

  WorldHeader header() {
    return header;
  }

  /** The published revision, or -1 if the word is damaged or being written. */
  long published() {
    return published(bytes);
  }

  private static long published(MemorySegment bytes) {
    long revision = bytes.get(LONG, PUBLISHED_OFFSET);
    long complement = bytes.get(LONG, PUBLISHED_OFFSET + Long.BYTES);
    // Another process writes the word, so no read may be carried over this one.
    VarHandle.acquireFence();
    return revision == ~complement ? revision : -1;
  }

  boolean isBusy() {
    return bytes.get(LONG, BUSY_OFFSET) != 0;
  }

  /** Fails if the revision's record is damaged, or a later one has taken its place. */
  Commit commit(long revision) {
    Commit.Whole record = record(revision);
    if (record == null || record.revision() != revision) {
      throw Failures.damaged(path, "the record of revision " + revision + " fails its checksum");
    }
    return record.decode(path);
  }

  /** Whether the place of a revision's record holds the remains of a write that was cut off. */
  boolean isTorn(long revision) {
    return record(revision) == null && bytes.get(LONG, commitOffset(revision)) != 0;
  }

  /** The revision of the newest whole record, or -1 if neither is whole. */
  long newestRecorded() {
    Commit.Whole even = record(0);
    Commit.Whole odd = record(1);
    return Math.max(even == null ? -1 : even.revision(), odd == null ? -1 : odd.revision());
  }

  private Commit.@Nullable Whole record(long revision) {
    return Commit.Whole.of(bytes.asSlice(commitOffset(revision), Commit.MAX_BYTES));
  }

  int ringSlot(long position) {
    return bytes.get(INT, ringOffset(position));
  }

  static void writeCommit(OutputFile out, Commit commit) {
    out.write(commitOffset(commit.revision()), commit.encode());
  }

  static void eraseCommit(OutputFile out, long revision) {
    out.write(commitOffset(revision), new byte[Commit.MAX_BYTES]);
  }

  /** Announces slots from a position on. More than the ring holds are left to a scan. */
  static void writeRing(OutputFile out, long position, int[] slots) {
    if (slots.length == 0 || slots.length > RING_SLOTS) {
      return;
    }
    byte[] encoded = new byte[slots.length * Integer.BYTES];
    MemorySegment.copy(slots, 0, MemorySegment.ofArray(encoded), INT, 0, slots.length);
    int beforeWrap = Math.min(encoded.length, COMMITS_OFFSET - ringOffset(position));
    out.write(ringOffset(position), encoded, 0, beforeWrap);
    if (beforeWrap < encoded.length) {
      out.write(RING_OFFSET, encoded, beforeWrap, encoded.length - beforeWrap);
    }
  }

  static void markBusy(OutputFile out) {
    out.write(BUSY_OFFSET, new byte[] {1});
  }

  static void markIdle(OutputFile out) {
    out.write(BUSY_OFFSET, new byte[Long.BYTES]);
  }

  static void publish(OutputFile out, long revision) {
    out.write(PUBLISHED_OFFSET, words(revision, ~revision));
  }

  static byte[] words(long... values) {
    byte[] words = new byte[values.length * Long.BYTES];
    MemorySegment.copy(values, 0, MemorySegment.ofArray(words), LONG, 0, values.length);
    return words;
  }

  private static long historyOffset(long revision) {
    return HISTORY_OFFSET + (long) Math.floorMod(revision, HISTORY_ENTRIES) * Long.BYTES;
  }

  private static long commitOffset(long revision) {
    return COMMITS_OFFSET + (revision & 1) * Commit.MAX_BYTES;
  }

  private static int ringOffset(long position) {
    return RING_OFFSET + Math.floorMod(position, RING_SLOTS) * Integer.BYTES;
  }

  @Override
  public void close() {
    arena.close();
  }
}
