package dev.talus.internal.store.control;

import static dev.talus.internal.page.PageLayout.INT;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.store.control.ControlLayout.BUSY_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.BYTES;
import static dev.talus.internal.store.control.ControlLayout.COMMITS_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.FORMAT_ONE_BYTES;
import static dev.talus.internal.store.control.ControlLayout.PUBLISHED_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.RESTORED_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.RING_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.RING_SLOTS;
import static dev.talus.internal.store.control.ControlLayout.SERIAL_OFFSET;
import static dev.talus.internal.store.control.ControlLayout.commitOffset;
import static dev.talus.internal.store.control.ControlLayout.historyEntry;
import static dev.talus.internal.store.control.ControlLayout.historyOffset;
import static dev.talus.internal.store.control.ControlLayout.publishedOffset;
import static dev.talus.internal.store.control.ControlLayout.ringOffset;

import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import java.lang.foreign.MemorySegment;

/** Writes the parts of the control file. Their order, and the fsyncs between, are the caller's. */
public final class ControlWriter implements AutoCloseable {
  private final OutputFile out;

  public ControlWriter(Folder folder) {
    out = folder.write(FileNames.CONTROL);
  }

  public static void create(Folder folder, WorldHeader header, Commit first) {
    try (ControlWriter file = new ControlWriter(folder)) {
      // Written in full, so that no later commit needs disk space here.
      file.out.write(0, new byte[BYTES]);
      file.out.write(0, header.encode());
      file.writeDurable(
          0, first.with(first.numbering().continuedIn(folder, false, first.revision())));
      file.markFsynced(0);
      file.publish(first.revision());
      file.fsync();
    }
  }

  /** Makes room in a file of format 1 for published records. */
  public void extend() {
    out.write(FORMAT_ONE_BYTES, new byte[BYTES - FORMAT_ONE_BYTES]);
    publish(0);
  }

  public void markBusy() {
    out.write(BUSY_OFFSET, new byte[] {1});
  }

  /** Sets another byte of the busy word, so the mark lasts until {@link #markIdle}. */
  public void markRestored() {
    out.write(RESTORED_OFFSET, new byte[] {1});
  }

  public void markIdle() {
    writeWords(BUSY_OFFSET, 0);
  }

  /** Announces slots from a position on. More than the ring holds are left to a scan. */
  public void writeRing(long position, int[] slots) {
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

  /** Keeps a durable record's checksum for longer than the record lasts. */
  public void writeHistory(long serial, int checksum) {
    writeWords(historyOffset(serial), historyEntry(serial, checksum));
  }

  public void writeDurable(long serial, Commit commit) {
    writeDurable(serial, commit.encode(serial));
  }

  public void writeDurable(long serial, byte[] record) {
    out.write(commitOffset(serial), record);
  }

  public void eraseDurable(long serial) {
    writeDurable(serial, new byte[Commit.MAX_BYTES]);
  }

  public void markFsynced(long serial) {
    writeWords(SERIAL_OFFSET, serial, ~serial);
  }

  public void writePublished(Commit commit) {
    out.write(publishedOffset(commit.revision()), commit.encode(commit.revision()));
  }

  public void erasePublished(long revision) {
    out.write(publishedOffset(revision), new byte[Commit.MAX_BYTES]);
  }

  public void publish(long revision) {
    writeWords(PUBLISHED_OFFSET, revision, ~revision);
  }

  void writeWords(long offset, long... values) {
    byte[] words = new byte[values.length * Long.BYTES];
    MemorySegment.copy(values, 0, MemorySegment.ofArray(words), LONG, 0, values.length);
    out.write(offset, words);
  }

  public void fsync() {
    out.fsync();
  }

  @Override
  public void close() {
    out.close();
  }
}
