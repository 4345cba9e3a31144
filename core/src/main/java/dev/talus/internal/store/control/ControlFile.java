package dev.talus.internal.store.control;

import static dev.talus.internal.page.PageLayout.INT;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.store.control.ControlLayout.BUSY_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.BYTES;
import static dev.talus.internal.store.control.ControlLayout.FORMAT_ONE_BYTES;
import static dev.talus.internal.store.control.ControlLayout.PUBLISHED_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.RESTORED_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.SERIAL_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.commitOffset;
import static dev.talus.internal.store.control.ControlLayout.historyEntry;
import static dev.talus.internal.store.control.ControlLayout.historyOffset;
import static dev.talus.internal.store.control.ControlLayout.publishedOffset;
import static dev.talus.internal.store.control.ControlLayout.ringOffset;
import static dev.talus.internal.store.control.ControlLayout.word;

import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.Mapping;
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
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads the one file that says which revision a world is at: the later of the durable and the
 * published one. Talus never replaces that file, so any other in its place is another program's.
 */
public final class ControlFile implements AutoCloseable {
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

  private volatile ReuseLog reuseLog;

  /** The latest durable record that this process has read. */
  private volatile @Nullable Seen seen;

  private record Seen(long serial, int checksum, boolean formatOne, Commit commit) {}

  public ControlFile(Folder folder) {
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
    MemorySegment mapped = Mapping.of(folder, FileNames.CONTROL, length, arena).bytes();
    reuseLog = new ReuseLog(mapped);
    bytes = mapped;
  }

  /** Fails if the world's path no longer leads to this file. Makes the mapping safe to read. */
  public void requireInPlace() {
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
  public void requireIntact() {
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

  /** Whether an edit of this world can have begun to make a revision. */
  public boolean hasBegun(long revision) {
    if (revision <= peekLatest() + 1) {
      return true;
    }
    // The pages may have been mapped after an overlay copied the files up, and this before.
    requireInPlace();
    return revision <= Math.max(published(), durable().revision()) + 1;
  }

  /** The latest revision by the look of it. Queries ask, so this decodes and allocates nothing. */
  private long peekLatest() {
    MemorySegment now = bytes;
    long published = now.byteSize() < BYTES ? -1 : word(now, PUBLISHED_OFFSET);
    return Math.max(
        published,
        Math.max(
            Commit.peekRevision(now, commitOffset(0)), Commit.peekRevision(now, commitOffset(1))));
  }

  /** Whether another world, or this one with another history, has been copied over the file. */
  public boolean isOverwritten() {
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

  public int recordChecksum(long serial) {
    return bytes.get(INT, commitOffset(serial));
  }

  public ReuseLog reuseLog() {
    return reuseLog;
  }

  public WorldHeader header() {
    return header;
  }

  /** As of the latest record that was read, so it can be asked after closing. */
  public UUID identity() {
    return Objects.requireNonNull(seen).commit.numbering().lineage().identity(header);
  }

  /** The serial number of the latest fsynced record, or -1 if damaged or being written. */
  public long fsyncedSerial() {
    return word(bytes, SERIAL_OFFSET);
  }

  /** Whether the newest record at opening was one that its writer may not have fsynced. */
  public boolean openedOnUnconfirmedRecord() {
    return recordedAtOpening > serialAtOpening;
  }

  /** The serial number of the durable record that counts, or -1 if none is whole. */
  public long serial() {
    long fsynced = fsyncedSerial();
    return fsynced < 0 ? newestRecorded() : Math.max(fsynced, recordedAtOpening);
  }

  /** The record that a power cut cannot take back. It fails if that is damaged. */
  public Commit durable() {
    return durableRecord().commit;
  }

  public boolean isFormatOne() {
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
  public long published() {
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

  public boolean isBusy() {
    return bytes.get(LONG, BUSY_OFFSET) != 0;
  }

  /** Whether a writer has found the files restored in place, and has not finished recovering. */
  public boolean isMarkedRestored() {
    return bytes.get(ValueLayout.JAVA_BYTE, RESTORED_OFFSET) != 0;
  }

  /** Fails if the revision's record is damaged, or a later one has taken its place. */
  public Commit commit(long revision) {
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
  public boolean mayFallBackTo(long from, long to) {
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
  public boolean mayRecordAfter(long revision) {
    return mayFallBackTo(revision + 1, revision + 2) || hasPublishedRecord(revision + 1);
  }

  /** Whether or not it is whole, or the published word has ever named it. */
  public boolean hasPublishedRecord(long revision) {
    return Commit.peekSerial(bytes, publishedOffset(revision)) == revision;
  }

  /** Whether the place of a durable record holds the remains of a write that was cut off. */
  public boolean isTorn(long serial) {
    return record(serial) == null && bytes.get(LONG, commitOffset(serial)) != 0;
  }

  /** The serial number of the newest whole durable record, or -1 if neither is whole. */
  public long newestRecorded() {
    return Math.max(serialOf(record(0)), serialOf(record(1)));
  }

  /** A durable record that is known to be whole. */
  public byte[] recordBytes(long serial) {
    Commit.Whole record = Objects.requireNonNull(record(serial));
    record.requireKnownFormat(path);
    return record.bytes();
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

  /** Whether {@link #ringSlot} still has so many of the latest stamped slots. */
  public static boolean ringHolds(long slots) {
    return slots <= ControlLayout.RING_SLOTS;
  }

  public int ringSlot(long position) {
    return bytes.get(INT, ringOffset(position));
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
