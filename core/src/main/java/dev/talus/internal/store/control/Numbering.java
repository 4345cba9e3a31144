package dev.talus.internal.store.control;

import dev.talus.internal.store.file.Folder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * What keeps a revision's number from being used twice. A power cut can lose published revisions
 * without a trace, so a durable record first says that there may be some, and during which boot.
 * After another boot, all the numbers that they can have had are skipped.
 *
 * @param boot from {@link #thisBoot}, or 0 if nothing may be published on top of this record
 * @param lost the numbers that have been skipped, in ascending order
 * @param lineage what keeps the numbers of a copy apart from those of its original
 */
public record Numbering(long boot, List<Gap> lost, Lineage lineage) {
  public static final Numbering UNBROKEN = new Numbering(0, List.of(), Lineage.original(0));

  /** How far a published revision may be ahead of the durable one. */
  public static final long LEAD = 1_000_000;

  private static final int MAX_GAPS = 32;

  /** The numbers between two revisions that exist. */
  public record Gap(long after, long before) {}

  public Numbering {
    lost = List.copyOf(lost);
  }

  /**
   * Never 0. It is another after the machine has restarted, and also in a copy of the folder, which
   * may have been taken before the last revision was published.
   */
  public static long thisBoot(Folder folder) {
    // Windows tells nothing that is sure to differ after a restart.
    String boot = folder.isOnWindows() ? UUID.randomUUID().toString() : bootName();
    byte[] name = boot.getBytes(StandardCharsets.UTF_8);
    return (UUID.nameUUIDFromBytes(name).getLeastSignificantBits() ^ folder.keys().copyId()) | 1;
  }

  private static String bootName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
    } catch (IOException _) {
      // Elsewhere the first process started with the machine. A needless skip harms nothing.
      return ProcessHandle.of(1)
          .flatMap(first -> first.info().startInstant())
          .map(Object::toString)
          .orElseGet(() -> UUID.randomUUID().toString());
    }
  }

  public Numbering withBoot(long other) {
    return new Numbering(other, lost, lineage);
  }

  /**
   * For the edits that a folder makes on top of a revision.
   *
   * @param restored whether a backup has been written into the very files that it was taken from
   */
  public Numbering continuedIn(Folder folder, boolean restored, long revision) {
    return new Numbering(
        boot, lost, lineage.continuedIn(folder.keys().copyId(), restored, revision));
  }

  /** The oldest gaps merge, so the cursors between them start afresh too. */
  public Numbering skipping(long after, long before) {
    List<Gap> gaps = new ArrayList<>(lost);
    gaps.add(new Gap(after, before));
    if (gaps.size() > MAX_GAPS) {
      Gap oldest = gaps.removeFirst();
      gaps.set(0, new Gap(oldest.after, gaps.getFirst().before));
    }
    return new Numbering(0, gaps, lineage);
  }

  public boolean isLost(long revision) {
    for (Gap gap : lost) {
      if (gap.after < revision && revision < gap.before) {
        return true;
      }
    }
    return false;
  }

  int bytes() {
    return Long.BYTES + Integer.BYTES + 2 * Long.BYTES * lost.size() + lineage.bytes();
  }

  void put(ByteBuffer out) {
    out.putLong(boot).putInt(lost.size());
    lost.forEach(gap -> out.putLong(gap.after).putLong(gap.before));
    lineage.put(out);
  }

  static Numbering get(ByteBuffer in) {
    long boot = in.getLong();
    List<Gap> lost = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      lost.add(new Gap(in.getLong(), in.getLong()));
    }
    return new Numbering(boot, lost, Lineage.get(in));
  }
}
