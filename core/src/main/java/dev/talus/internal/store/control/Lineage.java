package dev.talus.internal.store.control;

import dev.talus.Cursor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Which worlds a folder was copied from. A copy gives the same revision numbers to other edits than
 * its original does, so it takes an identity of its own before its first edit. Its forks say how
 * long it shared its history with each earlier identity, so that older cursors carry on.
 *
 * @param copyId of the files that were edited last, or 0 in format 1, which did not record it
 * @param branch even, and XORed into the low half of the header's identity; 0 in the original
 * @param forks oldest first
 */
public record Lineage(long copyId, long branch, List<Fork> forks) {
  /** As many as fit a record. The cursors of earlier identities start afresh. */
  private static final int MAX_FORKS = 7;

  /** An earlier {@link #editor}, and the last revision of it that is also this world's. */
  public record Fork(long editor, long revision) {}

  public Lineage {
    forks = List.copyOf(forks);
  }

  public static Lineage original(long copyId) {
    return new Lineage(copyId, 0, List.of());
  }

  /** The lineage of the edits that some files make on top of a revision. */
  Lineage continuedIn(long files, boolean restored, long revision) {
    if ((copyId == files && !restored) || copyId == 0) {
      return new Lineage(files, branch, forks);
    }
    List<Fork> more = new ArrayList<>(forks);
    more.add(new Fork(editor(), revision));
    if (more.size() > MAX_FORKS) {
      more.removeFirst();
    }
    // Not the files' id alone, since containers that start from one image can share that.
    return new Lineage(files, (files ^ ThreadLocalRandom.current().nextLong()) & ~1, more);
  }

  /**
   * Names the copy that makes the revisions. The identity will not do for that, since all copies of
   * a world of format 1 keep it as they migrate. So an original goes by its files, with an odd
   * number, and any other by its branch.
   */
  public long editor() {
    return branch != 0 ? branch : copyId | 1;
  }

  /** Whether an editor's revision is one of this world's, unless it lies in the future. */
  public boolean includes(long editor, long revision) {
    return editor == editor()
        || forks.stream().anyMatch(fork -> fork.editor == editor && revision <= fork.revision);
  }

  public UUID identity(WorldHeader header) {
    return identity(header, branch);
  }

  /** The bits of the UUID's variant stay. */
  private static UUID identity(WorldHeader header, long editor) {
    long branch = (editor & 1) == 0 ? editor : 0;
    UUID first = header.identity();
    return new UUID(first.getMostSignificantBits(), first.getLeastSignificantBits() ^ branch >>> 2);
  }

  /** Whether a cursor is of this world, or of an original from before the copy was taken. */
  public boolean includes(Cursor cursor, WorldHeader header) {
    for (Fork fork : forks) {
      if (cursor.world().equals(identity(header, fork.editor))) {
        return cursor.revision() <= fork.revision;
      }
    }
    return cursor.world().equals(identity(header));
  }

  int bytes() {
    return 2 * Long.BYTES + Integer.BYTES + 2 * Long.BYTES * forks.size();
  }

  void put(ByteBuffer out) {
    out.putLong(copyId).putLong(branch).putInt(forks.size());
    forks.forEach(fork -> out.putLong(fork.editor).putLong(fork.revision));
  }

  static Lineage get(ByteBuffer in) {
    long copyId = in.getLong();
    long branch = in.getLong();
    List<Fork> forks = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      forks.add(new Fork(in.getLong(), in.getLong()));
    }
    return new Lineage(copyId, branch, forks);
  }
}
