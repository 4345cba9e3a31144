package dev.talus.internal.store.map;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Mixer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongPredicate;

/**
 * The two words before a file's first page, which an edit rewrites before it writes any page there.
 * Programs copy a file from its start, so whatever is copied over it shows here before any page
 * changes, whether or not the file was truncated first.
 *
 * <pre>
 * 0  int64 signature: the edit's revision in 42 bits, and above it a check over that and the inode
 * 8  int64 nonce, by which any two states of any two files differ
 * </pre>
 *
 * <p>The inode tells this file's edits from those of its copies.
 */
final class ChangeCounter {
  static final int BYTES = 16;

  private static final int NONCE_OFFSET = 8;
  private static final long REVISION_MASK = (1L << 42) - 1;

  /** No system promises to write these words at once, but it is done long before so many reads. */
  private static final int MAX_READS = 100_000;

  private final MemorySegment words;
  private final long inode;

  /** The nonce that was last found to be in order. At first that is whatever the file has. */
  private long accepted;

  /** No edit after that one can have had a lower number. */
  private long floor;

  private boolean foreign;

  ChangeCounter(MemorySegment words, long inode) {
    this.words = words;
    this.inode = inode;
    accepted = readNonce();
  }

  static byte[] encode(long revision, long inode) {
    byte[] bytes = new byte[BYTES];
    MemorySegment out = MemorySegment.ofArray(bytes);
    out.set(LONG, 0, signature(revision, inode));
    out.set(LONG, NONCE_OFFSET, ThreadLocalRandom.current().nextLong());
    return bytes;
  }

  private static long signature(long revision, long inode) {
    return (Mixer.mix(Mixer.mix(inode) ^ revision) & ~REVISION_MASK) | revision;
  }

  MemorySegment nonce() {
    return words.asSlice(NONCE_OFFSET);
  }

  private long readNonce() {
    long nonce = words.get(LONG, NONCE_OFFSET);
    VarHandle.acquireFence();
    return nonce;
  }

  /** Returns -1 if another file's edit wrote the signature, or one before a revision. */
  private long readRevision(long least) {
    for (int n = 0; n < MAX_READS; n++) {
      long signature = words.get(LONG, 0);
      VarHandle.acquireFence();
      long revision = signature & REVISION_MASK;
      if (revision >= least && signature == signature(revision, inode)) {
        return revision;
      }
    }
    return -1;
  }

  /** Whether the bytes of another file have been put here. */
  synchronized boolean isOfAnotherFile() {
    return readNonce() != accepted && readRevision(0) < 0;
  }

  /**
   * Whether only the world's own edits have changed the file since it was mapped. Once false, it
   * stays false.
   *
   * @param committed a revision that the world has had
   * @param hasBegun whether the world has come far enough to be making a revision
   */
  synchronized boolean showsOnlyOwnEdits(long committed, LongPredicate hasBegun) {
    long nonce = readNonce();
    if (!foreign && nonce != accepted) {
      long revision = readRevision(floor);
      if (revision >= 0 && hasBegun.test(revision)) {
        accepted = nonce;
        floor = revision;
      } else {
        foreign = true;
      }
    }
    floor = Math.max(floor, committed);
    return !foreign;
  }
}
