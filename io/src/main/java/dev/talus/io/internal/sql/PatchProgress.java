package dev.talus.io.internal.sql;

import dev.talus.io.Progress;

/** Reports progress through a set of patches. */
final class PatchProgress {
  private final Progress progress;
  private final long total;
  private long done;

  PatchProgress(Progress progress, long total) {
    this.progress = progress;
    this.total = total;
  }

  void add(PatchSet.Strip strip) {
    done += strip.members().cardinality();
    progress.report(done, total);
  }
}
