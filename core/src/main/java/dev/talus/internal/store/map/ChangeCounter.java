package dev.talus.internal.store.map;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Mixer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.function.LongPredicate;

/**
 * The two words before a file's first page, which an edit rewrites before it writes any page there.
 * Programs copy a file from its start, so whatever is copied over it shows here before any page
 * changes, whether or not the file was truncated first.
 *
 * <pre>
 * 0  int64 signature: the edit's revision in 42 bits, and above it a check over that and the inode
 * 8  int64 time in nanoseconds since 1970, and later than the one before whatever the clock says;
 *    its lowest 16 bits are a check over that one and the inode
 * </pre>
 *
 * <p>The inode tells this file's edits from those of its copies. The time tells them from those
 * that it had before a backup was restored, which may have had the same numbers.
 */
final class ChangeCounter {
  static final int BYTES = 16;

  private static final int TIME_OFFSET = 8;
  private static final long REVISION_MASK = (1L << 42) - 1;
  private static final long LINK_MASK = (1L << 16) - 1;

  /** No system promises to write these words at once, but it is done long before so many reads. */
  private static final int MAX_READS = 100_000;

  private final MemorySegment words;
  private final long inode;
  private final Moment mapping = new Moment();

  /** The time that was last found to be in order. At first that is whatever the file has. */
  private long accepted;

  private boolean foreign;

  ChangeCounter(MemorySegment words, long inode) {
    this.words = words;
    this.inode = inode;
    accepted = readTime();
  }

  static byte[] first(long inode) {
    return encode(0, inode, 0);
  }

  /** What an edit writes over the present words. Needs the write lock. */
  byte[] next(long revision) {
    return encode(revision, inode, readTime());
  }

  private static byte[] encode(long revision, long inode, long before) {
    // Times are compared by their difference, so that a damaged one cannot be the last of all.
    long earliest = before + Math.max(0, Moment.now() - before);
    long time = (earliest | LINK_MASK) + 1 + link(before, inode);
    byte[] bytes = new byte[BYTES];
    MemorySegment out = MemorySegment.ofArray(bytes);
    out.set(LONG, 0, signature(revision, inode));
    out.set(LONG, TIME_OFFSET, time);
    return bytes;
  }

  private static long signature(long revision, long inode) {
    return (Mixer.mix(Mixer.mix(inode) ^ revision) & ~REVISION_MASK) | revision;
  }

  private static long link(long before, long inode) {
    return Mixer.mix(Mixer.mix(inode) ^ before) & LINK_MASK;
  }

  MemorySegment timeWord() {
    return words.asSlice(TIME_OFFSET);
  }

  private long readTime() {
    long time = words.get(LONG, TIME_OFFSET);
    VarHandle.acquireFence();
    return time;
  }

  /** Returns -1 unless an edit of this file wrote the signature. */
  private long readRevision() {
    long signature = words.get(LONG, 0);
    VarHandle.acquireFence();
    long revision = signature & REVISION_MASK;
    return signature == signature(revision, inode) ? revision : -1;
  }

  /** Whether the bytes of another file have been put here. */
  synchronized boolean isOfAnotherFile() {
    return readTime() != accepted && readRevision() < 0;
  }

  /**
   * Whether only the world's own edits have changed the file since it was mapped. Once false, it
   * stays false.
   *
   * @param hasBegun whether the world has come far enough to be making a revision
   */
  synchronized boolean showsOnlyOwnEdits(LongPredicate hasBegun) {
    foreign = foreign || !acceptsNews(hasBegun);
    return !foreign;
  }

  private boolean acceptsNews(LongPredicate hasBegun) {
    for (int n = 0; n < MAX_READS; n++) {
      long time = readTime();
      if (time == accepted) {
        return true;
      }
      long revision = readRevision();
      if (revision >= 0 && canFollow(time)) {
        accepted = time;
        return hasBegun.test(revision);
      }
    }
    return false;
  }

  /** Only the very next edit can have read the clock before the file was mapped. */
  private boolean canFollow(long time) {
    boolean isNext = (time & LINK_MASK) == link(accepted, inode);
    return time - accepted > 0 && (isNext || !mapping.isAfter(time));
  }
}
