package dev.talus.internal.store;

import static dev.talus.internal.page.PageLayout.INT;
import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Mixer;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.Mapping;
import dev.talus.internal.store.file.OutputFile;
import dev.talus.internal.store.file.QuickStat;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one file that says which revision a world is at. It is never replaced.
 *
 * <pre>
 *       0  {@link WorldHeader}
 *   4,096  int64 serial number of the latest fsynced record, its complement, int64 busy word
 *   4,120  {@link ReuseLog}
 *   6,176  history of 252 int64: what each of the latest durable records summed to
 *   8,192  ring of 4,096 int32: the slots that the latest commits stamped
 *  24,576  durable {@link Commit} with the latest even serial number
 *  57,344  the same with the latest odd one; format 1 ends after it
 *  90,112  int64 published revision, its complement
 *  94,208  {@link Commit} of the latest even revision that was published
 * 126,976  the same of the latest odd one
 * </pre>
 *
 * <p>The world is at the later of the durable and the published revision.
 */
final class ControlFile implements AutoCloseable {
  static final int RING_SLOTS = 4096;

  private static final int SERIAL_OFFSET = 4096;
  private static final int BUSY_OFFSET = SERIAL_OFFSET + 2 * Long.BYTES;
  private static final int HISTORY_OFFSET = 6176;
  private static final int HISTORY_ENTRIES = 252;
  private static final int RING_OFFSET = 8192;
  private static final int COMMITS_OFFSET = RING_OFFSET + RING_SLOTS * Integer.BYTES;
  private static final int FORMAT_ONE_BYTES = COMMITS_OFFSET + 2 * Commit.MAX_BYTES;
  private static final int PUBLISHED_OFFSET = FORMAT_ONE_BYTES;
  private static final int PUBLISHED_COMMITS_OFFSET = PUBLISHED_OFFSET + 4096;
  private static final int BYTES = PUBLISHED_COMMITS_OFFSET + 2 * Commit.MAX_BYTES;

  private final Folder folder;
  private final Path path;
  private final Object fileKey;
  private final @Nullable QuickStat quickStat;
  private final FileTime modifiedAtOpening;
  private final MemorySegment headerAtOpening;
  private final WorldHeader header;
  private final Arena arena = Arena.ofShared();
  private final long serialAtOpening;
  private final Closeable hold;

  /** A crash can leave the serial word behind the records, which are the truth. */
  private final long recordedAtOpening;

  private volatile MemorySegment bytes;

  /** The same bytes, as {@link Mapping#mapped}. */
  private volatile MemorySegment lasting;

  private volatile ReuseLog reuseLog;

  /** The latest durable record that this process has read. */
  private volatile @Nullable Seen seen;

  private record Seen(long serial, int checksum, boolean formatOne, Commit commit) {}

  ControlFile(Folder folder) {
    this.folder = folder;
    path = folder.path(FileNames.CONTROL);
    fileKey = folder.keys().of(FileNames.CONTROL);
    quickStat = QuickStat.of(folder, FileNames.CONTROL);
    modifiedAtOpening = attributes().lastModifiedTime();
    // The version comes first, because a newer format may have another length.
    byte[] start = folder.input(FileNames.CONTROL).read(WorldHeader.BYTES);
    header = WorldHeader.decode(start, path);
    headerAtOpening = MemorySegment.ofArray(start);
    map(length());
    serialAtOpening = fsyncedSerial();
    recordedAtOpening = newestRecorded();
    hold = folder.hold(FileNames.CONTROL);
  }

  /** How much can be mapped. A migration makes the file longer before any record needs that. */
  private long length() {
    return folder.keys().requireSame(FileNames.CONTROL, fileKey).size() < BYTES
        ? FORMAT_ONE_BYTES
        : BYTES;
  }

  private void map(long length) {
    Mapping mapping = Mapping.of(folder, FileNames.CONTROL, length, arena);
    lasting = mapping.mapped();
    reuseLog = new ReuseLog(mapping.bytes());
    bytes = mapping.bytes();
  }

  /** Makes room in a file of format 1 for published records. */
  static void extend(OutputFile out) {
    out.write(FORMAT_ONE_BYTES, new byte[BYTES - FORMAT_ONE_BYTES]);
    publish(out, 0);
  }

  static void create(Folder folder, WorldHeader header, Commit first) {
    try (OutputFile out = folder.write(FileNames.CONTROL)) {
      // Written in full, so that no later commit needs disk space here.
      out.write(0, new byte[BYTES]);
      out.write(0, header.encode());
      writeDurable(out, 0, first.with(first.numbering().continuedIn(folder, first.revision())));
      markFsynced(out, 0);
      publish(out, first.revision());
      out.fsync();
    }
  }

  /** Fails if the world's path no longer leads to this file. Makes the mapping safe to read. */
  void requireInPlace() {
    boolean settled =
        quickStat != null
            && quickStat.isSameFileOfAtLeast(bytes.byteSize())
            && fsyncedSerial() != serialAtOpening;
    if (!settled) {
      refresh(attributes());
    }
  }

  private BasicFileAttributes attributes() {
    return folder.keys().requireInPlace(FileNames.CONTROL, fileKey);
  }

  /**
   * Maps the file again if an overlay file system has copied it up. The old mapping then never
   * changes, while the file's time does.
   */
  private synchronized void refresh(BasicFileAttributes now) {
    requireLength(now.size());
    if (fsyncedSerial() == serialAtOpening && !now.lastModifiedTime().equals(modifiedAtOpening)) {
      byte[] start = folder.input(FileNames.CONTROL).read(BUSY_OFFSET);
      Failures.requireLength(path, start.length, BUSY_OFFSET);
      if (word(MemorySegment.ofArray(start), SERIAL_OFFSET) > fsyncedSerial()) {
        map(length());
      }
    }
  }

  /** Fails if the file has become shorter than its mapping, or has been written over. */
  void requireIntact() {
    requireLength(folder.keys().requireSame(FileNames.CONTROL, fileKey).size());
    if (isOverwritten()) {
      throw Failures.replaced(folder.path());
    }
  }

  private void requireLength(long length) {
    if (length == FORMAT_ONE_BYTES && length < bytes.byteSize() && isOverwritten()) {
      // A world of format 1, which is whole.
      throw Failures.replaced(folder.path());
    }
    Failures.requireLength(path, length, bytes.byteSize());
  }

  /** For a {@link Tripwire}: the busy word, and the checksum of each durable record. */
  List<MemorySegment> editWords() {
    return List.of(
        lasting.asSlice(BUSY_OFFSET),
        lasting.asSlice(commitOffset(0)),
        lasting.asSlice(commitOffset(1)));
  }

  /** Whether an edit of this world can have begun to make a revision. */
  boolean hasBegun(long revision) {
    if (revision <= peekLatest() + 1) {
      return true;
    }
    // The pages may have been mapped after an overlay copied the files up, and this before.
    requireInPlace();
    return revision <= Math.max(published(), durable().revision()) + 1;
  }

  /** The latest revision by the look of it. Queries ask, so this decodes and allocates nothing. */
  long peekLatest() {
    MemorySegment now = bytes;
    long published = now.byteSize() < BYTES ? -1 : word(now, PUBLISHED_OFFSET);
    return Math.max(
        published,
        Math.max(
            Commit.peekRevision(now, commitOffset(0)), Commit.peekRevision(now, commitOffset(1))));
  }

  /** Whether another world, or this one with another history, has been copied over the file. */
  boolean isOverwritten() {
    if (!hasHeaderOfOpening()) {
      // Damage and a newer format have names of their own.
      WorldHeader.decode(bytes.asSlice(0, WorldHeader.BYTES).toArray(ValueLayout.JAVA_BYTE), path);
      return true;
    }
    Seen last = seen;
    if (last == null || recordChecksum(last.serial) == last.checksum) {
      return false;
    }
    // A record is overwritten only after the word has named the next one.
    VarHandle.acquireFence();
    long serial = fsyncedSerial();
    if (serial > last.serial) {
      long entry = bytes.get(LONG, historyOffset(last.serial));
      return entry == historyEntry(last.serial, (int) entry) && (int) entry != last.checksum;
    }
    Commit.Whole record = record(last.serial);
    if (record != null) {
      record.requireKnownFormat(path);
    }
    return serial >= 0 && (serial < last.serial || record != null);
  }

  /** Word by word, since a fault inside the JVM's routine for comparing would end the process. */
  private boolean hasHeaderOfOpening() {
    MemorySegment now = bytes;
    for (int at = 0; at < WorldHeader.BYTES; at += Integer.BYTES) {
      if (now.get(INT, at) != headerAtOpening.get(INT, at)) {
        return false;
      }
    }
    return true;
  }

  /** Keeps a durable record's checksum for longer than the record lasts. */
  void writeHistory(OutputFile out, long serial) {
    out.write(historyOffset(serial), words(historyEntry(serial, recordChecksum(serial))));
  }

  /** The high half shows whether the entry is whole, and of this record. */
  private static long historyEntry(long serial, int checksum) {
    long low = Integer.toUnsignedLong(checksum);
    return Mixer.mix(Mixer.mix(serial) ^ low) << Integer.SIZE | low;
  }

  private int recordChecksum(long serial) {
    return bytes.get(INT, commitOffset(serial));
  }

  ReuseLog reuseLog() {
    return reuseLog;
  }

  WorldHeader header() {
    return header;
  }

  /** As of the latest record that was read, so it can be asked after closing. */
  UUID identity() {
    return Objects.requireNonNull(seen).commit.numbering().lineage().identity(header);
  }

  /** The serial number of the latest fsynced record, or -1 if damaged or being written. */
  long fsyncedSerial() {
    return word(bytes, SERIAL_OFFSET);
  }

  private static long word(MemorySegment bytes, long offset) {
    long value = bytes.get(LONG, offset);
    long complement = bytes.get(LONG, offset + Long.BYTES);
    // Another process writes the word, so no read may be carried over this one.
    VarHandle.acquireFence();
    return value == ~complement ? value : -1;
  }

  /** Whether the newest record at opening was one that its writer may not have fsynced. */
  boolean openedOnUnconfirmedRecord() {
    return recordedAtOpening > serialAtOpening;
  }

  /** The serial number of the durable record that counts, or -1 if none is whole. */
  long serial() {
    long fsynced = fsyncedSerial();
    return fsynced < 0 ? newestRecorded() : Math.max(fsynced, recordedAtOpening);
  }

  /** The record that a power cut cannot take back. It fails if that is damaged. */
  Commit durable() {
    return durableRecord().commit;
  }

  boolean isFormatOne() {
    return durableRecord().formatOne;
  }

  private Seen durableRecord() {
    while (true) {
      long serial = serial();
      Seen last = seen;
      if (last != null && last.serial == serial) {
        return last;
      }
      Commit.Whole record = record(serial);
      if (record != null && record.serial() == serial) {
        return remember(record);
      }
      // A later record may have taken its place, which is no damage.
      if (serial() == serial) {
        throw Failures.damaged(
            path,
            serial < 0
                ? "it has no whole commit record"
                : "its latest commit record fails its checksum");
      }
    }
  }

  private synchronized Seen remember(Commit.Whole record) {
    Seen read =
        new Seen(record.serial(), record.checksum(), record.isFormatOne(), record.decode(path));
    if (!read.formatOne && bytes.byteSize() < BYTES) {
      map(BYTES);
    }
    Seen last = seen;
    if (last == null || last.serial < read.serial) {
      seen = read;
    }
    return read;
  }

  /** The latest published revision, or -1. It may be older than the durable one. */
  long published() {
    if (isFormatOne()) {
      return -1;
    }
    long word = word(bytes, PUBLISHED_OFFSET);
    if (word >= 0) {
      return word;
    }
    // The word is damaged, or is being written after its record.
    long recorded = Math.max(serialOf(publishedRecord(0)), serialOf(publishedRecord(1)));
    word = word(bytes, PUBLISHED_OFFSET);
    return word >= 0 ? word : recorded;
  }

  boolean isBusy() {
    return bytes.get(LONG, BUSY_OFFSET) != 0;
  }

  /** Fails if the revision's record is damaged, or a later one has taken its place. */
  Commit commit(long revision) {
    Commit durable = durable();
    if (durable.revision() == revision) {
      return durable;
    }
    Commit.Whole record = isFormatOne() ? null : publishedRecord(revision);
    if (record == null || record.serial() != revision) {
      throw Failures.damaged(path, "the record of revision " + revision + " fails its checksum");
    }
    return record.decode(path);
  }

  /**
   * Whether a power cut could leave the world at a revision from {@code from} up to but not
   * including {@code to}: that of the fsynced record, or of a later one whose writer died.
   */
  boolean mayFallBackTo(long from, long to) {
    long fsynced = fsyncedSerial();
    for (int parity = 0; parity < 2; parity++) {
      long revision = Commit.peekRevision(bytes, commitOffset(parity));
      if (Commit.peekSerial(bytes, commitOffset(parity)) >= fsynced
          && from <= revision
          && revision < to) {
        return true;
      }
    }
    return false;
  }

  /** Whether an edit on top of a revision got as far as its record. */
  boolean mayRecordAfter(long revision) {
    return mayFallBackTo(revision + 1, revision + 2)
        || Commit.peekSerial(bytes, publishedOffset(revision + 1)) == revision + 1;
  }

  /** Whether the place of a durable record holds the remains of a write that was cut off. */
  boolean isTorn(long serial) {
    return record(serial) == null && bytes.get(LONG, commitOffset(serial)) != 0;
  }

  /** The serial number of the newest whole durable record, or -1 if neither is whole. */
  long newestRecorded() {
    return Math.max(serialOf(record(0)), serialOf(record(1)));
  }

  private static long serialOf(Commit.@Nullable Whole record) {
    return record == null ? -1 : record.serial();
  }

  private Commit.@Nullable Whole record(long serial) {
    return Commit.Whole.of(place(commitOffset(serial)));
  }

  private Commit.@Nullable Whole publishedRecord(long revision) {
    return Commit.Whole.of(place(publishedOffset(revision)));
  }

  private MemorySegment place(long offset) {
    return bytes.asSlice(offset, Commit.MAX_BYTES);
  }

  int ringSlot(long position) {
    return bytes.get(INT, ringOffset(position));
  }

  static void writeDurable(OutputFile out, long serial, Commit commit) {
    out.write(commitOffset(serial), commit.encode(serial));
  }

  /** Writes a whole record over itself. */
  void rewriteDurable(OutputFile out, long serial) {
    Commit.Whole record = Objects.requireNonNull(record(serial));
    record.requireKnownFormat(path);
    out.write(commitOffset(serial), record.bytes());
  }

  static void eraseDurable(OutputFile out, long serial) {
    out.write(commitOffset(serial), new byte[Commit.MAX_BYTES]);
  }

  static void markFsynced(OutputFile out, long serial) {
    out.write(SERIAL_OFFSET, words(serial, ~serial));
  }

  static void writePublished(OutputFile out, Commit commit) {
    out.write(publishedOffset(commit.revision()), commit.encode(commit.revision()));
  }

  /** Erases the record of a revision that was never published, and says whether there was one. */
  boolean erasePublished(OutputFile out, long revision) {
    boolean present = Commit.peekSerial(bytes, publishedOffset(revision)) == revision;
    if (present) {
      out.write(publishedOffset(revision), new byte[Commit.MAX_BYTES]);
    }
    return present;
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

  private static long historyOffset(long serial) {
    return HISTORY_OFFSET + (long) Math.floorMod(serial, HISTORY_ENTRIES) * Long.BYTES;
  }

  private static long commitOffset(long serial) {
    return COMMITS_OFFSET + (serial & 1) * Commit.MAX_BYTES;
  }

  private static long publishedOffset(long revision) {
    return PUBLISHED_COMMITS_OFFSET + (revision & 1) * Commit.MAX_BYTES;
  }

  private static int ringOffset(long position) {
    return RING_OFFSET + Math.floorMod(position, RING_SLOTS) * Integer.BYTES;
  }

  @Override
  public void close() {
    try (hold) {
      arena.close();
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }
}
