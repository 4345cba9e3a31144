package dev.talus.io.internal.sql;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.internal.sql.town.MeshRows;
import dev.talus.io.internal.sql.town.PlacementRow;
import dev.talus.io.internal.sql.town.PlacementRows;
import dev.talus.io.internal.sql.town.TownSummary;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** Makes rows equal to a snapshot's town, and writes only those that differ. */
final class TownUpload {
  /**
   * What one pass found.
   *
   * @param sound false if a row was damaged or missing, which leaves the summary unknown
   * @param overwritten how many sound rows differed from the world
   */
  record Pass(boolean sound, long overwritten) {}

  private final PlacementRows rows;
  private final MeshRows meshes;
  private final Snapshot now;
  private final long version;
  private final Progress progress;

  /** Meshes that this push has found stored, or has stored. */
  private final Set<String> stored = new HashSet<>();

  /** Meshes that may have lost their last placement. */
  private final Set<String> released = new HashSet<>();

  private final long lastStoredId;
  private TownSummary summary;
  private boolean revived;
  private long written;

  TownUpload(RegionTable regions, TownSummary old, Snapshot now, long version, Progress progress) {
    this.rows = regions.placements();
    this.meshes = regions.meshes();
    this.summary = old;
    this.lastStoredId = old.lastId();
    this.now = now;
    this.version = version;
    this.progress = progress;
  }

  /** Compares the placements that were placed, moved or removed. */
  Pass compare(Changes changes) throws SQLException, IOException {
    long[] placed = changes.placed();
    return compare(idsIn(changes), id -> Arrays.binarySearch(placed, id) < 0, false);
  }

  /** Compares every placement of the world or the database, and checks every mesh. */
  Pass compareAll() throws SQLException, IOException {
    summary = summary.emptied();
    stored.clear();
    released.addAll(meshes.all());
    return compare(union(allIds(), rows.all()), _ -> false, true);
  }

  private Pass compare(long[] ids, LongPredicate mustHaveRow, boolean all)
      throws SQLException, IOException {
    boolean sound = true;
    long overwritten = 0;
    long done = 0;
    for (long[] batch : PlacementRows.batches(ids)) {
      Map<Long, PlacementRow> found = rows.read(batch);
      Map<String, Long> users = new HashMap<>();
      for (long id : batch) {
        PlacementRow row = PlacementRow.in(now, id);
        PlacementRow old = found.get(id);
        if (!row.isRemoved() && !stored.contains(row.meshHash())) {
          users.put(row.meshHash(), id);
        }
        summary = summary.plus(row);
        if (old == null || !old.isSound()) {
          revived |= old == null && !row.isRemoved() && id <= lastStoredId;
          sound &= old == null && !mustHaveRow.test(id);
          write(row);
          continue;
        }
        summary = all ? summary : summary.minus(old);
        if (old.term() != row.term()) {
          overwritten++;
          released.add(old.meshHash());
          write(row);
        }
      }
      storeMeshes(users, all);
      done += batch.length;
      progress.report(done, ids.length);
    }
    rows.flush();
    meshes.flush();
    return new Pass(sound, overwritten);
  }

  /** Whether a row was written for a used id that had none, as after its removal has expired. */
  boolean hasRevivedAnId() {
    return revived;
  }

  private void write(PlacementRow row) throws SQLException, IOException {
    rows.write(row, version);
    written++;
  }

  /** Takes a placement's id for each mesh, so that only one mesh at a time is on the heap. */
  private void storeMeshes(Map<String, Long> users, boolean check)
      throws SQLException, IOException {
    Set<String> there = meshes.stored(users.keySet());
    for (Map.Entry<String, Long> user : users.entrySet()) {
      String hash = user.getKey();
      if (!there.contains(hash) || (check && !meshes.isSound(hash))) {
        meshes.write(hash, now.placement(user.getValue()).orElseThrow().mesh());
      }
      stored.add(hash);
    }
  }

  /**
   * Whether the world has forgotten removals, or the changes are as 0.1.0 leaves them. It kept no
   * history, so they list the whole town as placed and nothing as removed. Any one of the region's
   * placements shows that.
   */
  boolean mayLackRemovals(Changes changes) throws SQLException, IOException {
    if (!changes.knowsRemoved()) {
      return true;
    }
    Optional<Long> any = changes.townChanged() ? rows.anyPresent() : Optional.empty();
    return any.isPresent()
        && !accountsFor(changes, any.get())
        && changes.placed().length == allIds().length;
  }

  private boolean accountsFor(Changes changes, long earlierId) {
    return now.placement(earlierId).isPresent()
        ? Arrays.binarySearch(changes.placed(), earlierId) < 0
        : Arrays.binarySearch(changes.removed(), earlierId) >= 0;
  }

  /** Whether one of the rows that were written last was last changed by a certain revision. */
  boolean anyLastChangedBy(long revision) throws SQLException, IOException {
    long[] since = idsChangedAfter(Math.max(0, revision - 1));
    long[] later = idsChangedAfter(revision);
    return Arrays.stream(rows.writtenLast())
        .anyMatch(id -> Arrays.binarySearch(since, id) >= 0 && Arrays.binarySearch(later, id) < 0);
  }

  private long[] idsChangedAfter(long revision) {
    return idsIn(now.changedSince(new Cursor(now.cursor().world(), revision)));
  }

  /** The digest of the world's town. This reads all of it. */
  long digestOfWorld() {
    return Arrays.stream(allIds()).map(id -> PlacementRow.in(now, id).term()).sum();
  }

  private long[] allIds() {
    return now.changedSince(Cursor.NONE).placed();
  }

  /**
   * The ids, in order, that were placed, moved or removed. Forgotten removals are left out: their
   * rows cannot be told from those that another copy has pushed, so the digest's check must fail.
   */
  private static long[] idsIn(Changes changes) {
    long[] removed = changes.knowsRemoved() ? changes.removed() : new long[0];
    return union(changes.placed(), changes.moved(), removed);
  }

  static long[] union(long[]... lists) {
    return Stream.of(lists).flatMapToLong(Arrays::stream).sorted().distinct().toArray();
  }

  /** What the rows now add up to. */
  TownSummary summary() {
    return summary;
  }

  /** Deletes the meshes that nothing uses, and returns how many placements were written. */
  long finish() throws SQLException, IOException {
    for (String hash : released) {
      if (!hash.isEmpty() && !stored.contains(hash) && !rows.anyUses(hash)) {
        meshes.delete(hash);
      }
    }
    return written;
  }
}
