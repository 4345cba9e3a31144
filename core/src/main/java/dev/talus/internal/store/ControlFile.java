package dev.talus.internal.store;

import static dev.talus.internal.page.PageLayout.INT;
import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.store.StoreException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one file that says which revision a world is at. It is never replaced or resized.
 *
 * <pre>
 *      0  {@link Header}
 *  4,096  int64 published revision, int64 its complement, int64 busy word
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
  private static final int RING_OFFSET = 8192;
  private static final int COMMITS_OFFSET = RING_OFFSET + RING_SLOTS * Integer.BYTES;
  private static final int BYTES = COMMITS_OFFSET + 2 * Commit.MAX_BYTES;

  private final Path path;
  private final Header header;
  private final @Nullable Object fileKey;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment bytes;

  ControlFile(Path path) throws IOException {
    this.path = path;
    // The version comes first, because a newer format may have another length.
    try (InputStream in = Files.newInputStream(path)) {
      header = Header.decode(in.readNBytes(Header.BYTES), path);
    }
    fileKey = attributes().fileKey();
    bytes = Mappings.map(path, BYTES, arena);
  }

  static void create(Disk disk, Path path, Header header, Commit first) throws IOException {
    try (Disk.Output out = disk.open(path)) {
      // Written in full, so that no later commit needs disk space here.
      out.write(0, new byte[BYTES]);
      out.write(0, header.encode());
      writeCommit(out, first);
      publish(out, first.revision());
      out.force();
    }
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }

  /**
   * The other files are opened and deleted by name. If a backup has taken the directory's place,
   * those names are another world's.
   */
  void requireInPlace() throws IOException {
    try {
      BasicFileAttributes now = attributes();
      if (Objects.equals(now.fileKey(), fileKey)) {
        Mappings.requireLength(path, now.size(), BYTES);
        return;
      }
    } catch (NoSuchFileException _) {
      // Gone is as bad as replaced.
    }
    throw new StoreException(
        Kind.NOT_A_WORLD, path + " was moved, replaced or deleted while its world was open");
  }

  Path path() {
    return path;
  }

  Header header() {
    return header;
  }

  /** The published revision, or -1 if the word is damaged or being written. */
  long published() {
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
  Commit commit(long revision) throws StoreException {
    Commit.Whole record = record(revision);
    if (record == null || record.revision() != revision) {
      throw StoreException.damaged(
          path, "the record of revision " + revision + " fails its checksum");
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

  static void writeCommit(Disk.Output out, Commit commit) throws IOException {
    out.write(commitOffset(commit.revision()), commit.encode());
  }

  static void eraseCommit(Disk.Output out, long revision) throws IOException {
    out.write(commitOffset(revision), new byte[Commit.MAX_BYTES]);
  }

  /** Announces slots from a position on. More than the ring holds are left to a scan. */
  static void writeRing(Disk.Output out, long position, int[] slots) throws IOException {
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

  static void markBusy(Disk.Output out) throws IOException {
    out.write(BUSY_OFFSET, new byte[] {1});
  }

  static void markIdle(Disk.Output out) throws IOException {
    out.write(BUSY_OFFSET, new byte[Long.BYTES]);
  }

  static void publish(Disk.Output out, long revision) throws IOException {
    byte[] words = new byte[2 * Long.BYTES];
    MemorySegment.copy(
        new long[] {revision, ~revision}, 0, MemorySegment.ofArray(words), LONG, 0, 2);
    out.write(PUBLISHED_OFFSET, words);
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
