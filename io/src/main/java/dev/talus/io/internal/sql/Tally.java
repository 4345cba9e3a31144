package dev.talus.io.internal.sql;

import dev.talus.io.internal.Meter;

/** Reports progress through a set of patches. */
final class Tally {
  private final Meter progress;
  private final long total;
  private long done;

  Tally(Meter progress, long total) {
    this.progress = progress;
    this.total = total;
  }

  void add(PatchSet.Strip strip) {
    done += strip.members().cardinality();
    progress.report(done, total);
  }
}
