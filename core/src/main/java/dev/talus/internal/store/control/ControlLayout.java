package dev.talus.internal.store.control;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Mixer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Where things lie in the control file.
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
 */
final class ControlLayout {
  static final int RING_SLOTS = 4096;

  static final int SERIAL_OFFSET = 4096;
  static final int BUSY_OFFSET = SERIAL_OFFSET + 2 * Long.BYTES;
  static final int RESTORED_OFFSET = BUSY_OFFSET + 1;
  static final int HISTORY_OFFSET = 6176;
  static final int HISTORY_ENTRIES = 252;
  static final int RING_OFFSET = 8192;
  static final int COMMITS_OFFSET = RING_OFFSET + RING_SLOTS * Integer.BYTES;
  static final int FORMAT_ONE_BYTES = COMMITS_OFFSET + 2 * Commit.MAX_BYTES;
  static final int PUBLISHED_OFFSET = FORMAT_ONE_BYTES;
  static final int PUBLISHED_COMMITS_OFFSET = PUBLISHED_OFFSET + 4096;
  static final int BYTES = PUBLISHED_COMMITS_OFFSET + 2 * Commit.MAX_BYTES;

  private ControlLayout() {}

  static long historyOffset(long serial) {
    return HISTORY_OFFSET + (long) Math.floorMod(serial, HISTORY_ENTRIES) * Long.BYTES;
  }

  static long commitOffset(long serial) {
    return COMMITS_OFFSET + (serial & 1) * Commit.MAX_BYTES;
  }

  static long publishedOffset(long revision) {
    return PUBLISHED_COMMITS_OFFSET + (revision & 1) * Commit.MAX_BYTES;
  }

  static int ringOffset(long position) {
    return RING_OFFSET + Math.floorMod(position, RING_SLOTS) * Integer.BYTES;
  }

  /** The high half shows whether the entry is whole, and of this record. */
  static long historyEntry(long serial, int checksum) {
    long low = Integer.toUnsignedLong(checksum);
    return Mixer.mix(Mixer.mix(serial) ^ low) << Integer.SIZE | low;
  }

  /** A number that is stored with its complement, or -1 if the two disagree. */
  static long word(MemorySegment bytes, long offset) {
    long value = bytes.get(LONG, offset);
    long complement = bytes.get(LONG, offset + Long.BYTES);
    // Another process writes the word, so no read may be carried over this one.
    VarHandle.acquireFence();
    return value == ~complement ? value : -1;
  }
}
