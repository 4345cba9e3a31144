package dev.talus.viewer.internal.query;

import dev.talus.Snapshot;
import org.jspecify.annotations.Nullable;

/** A placement as the page names it to the user. */
record Named(long id, String name) {
  /** Null for the terrain. */
  static @Nullable Named of(Snapshot now, long id) {
    return now.placement(id).map(placement -> new Named(id, placement.name())).orElse(null);
  }
}
