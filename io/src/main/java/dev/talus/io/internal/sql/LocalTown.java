package dev.talus.io.internal.sql;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.io.internal.sql.town.PlacementRow;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a follower's town holds, kept current from its changes so that it is read whole once. */
final class LocalTown {
  private record Entry(long term, String meshHash) {}

  private final Map<Long, Entry> entries = new HashMap<>();

  /** For each mesh, a placement that has it. */
  private final Map<String, Long> users = new HashMap<>();

  /** Whether a mesh that is still in use may be missing from {@link #users}. */
  private boolean usersStale;

  private Cursor seen = Cursor.NONE;
  private long digest;

  void update(Snapshot now) {
    Changes changes = now.changedSince(seen);
    if (changes.startsAfresh()) {
      entries.clear();
      users.clear();
      digest = 0;
    }
    long[] removed = changes.removedAmong(entries.keySet());
    for (long id : TownUpload.union(changes.placed(), changes.moved(), removed)) {
      PlacementRow row = PlacementRow.in(now, id);
      long term = row.term();
      Entry old =
          row.isRemoved() ? entries.remove(id) : entries.put(id, new Entry(term, row.meshHash()));
      digest += term - (old == null ? 0 : old.term());
      if (old != null && !old.meshHash().equals(row.meshHash())) {
        usersStale |= users.remove(old.meshHash(), id);
      }
      if (!row.isRemoved()) {
        users.putIfAbsent(row.meshHash(), id);
      }
    }
    seen = changes.cursor();
  }

  /** Whether the town has changed since the last update. */
  boolean isBehind(Snapshot now) {
    return now.changedSince(seen).townChanged();
  }

  long digest() {
    return digest;
  }

  Set<Long> ids() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  /** 0 if there is no such placement. */
  long term(long id) {
    Entry entry = entries.get(id);
    return entry == null ? 0 : entry.term();
  }

  /** A mesh, if the snapshot of the last update has it. */
  Optional<Mesh> mesh(String hash, Snapshot now) {
    if (usersStale && !users.containsKey(hash)) {
      entries.forEach((id, entry) -> users.putIfAbsent(entry.meshHash(), id));
      usersStale = false;
    }
    return Optional.ofNullable(users.get(hash)).flatMap(now::placement).map(Placement::mesh);
  }
}
