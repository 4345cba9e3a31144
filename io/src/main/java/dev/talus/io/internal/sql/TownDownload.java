package dev.talus.io.internal.sql;

import dev.talus.Box;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import dev.talus.io.internal.sql.town.MeshRows;
import dev.talus.io.internal.sql.town.PlacementRow;
import dev.talus.io.internal.sql.town.PlacementRows;
import dev.talus.io.internal.sql.town.TownSummary;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What takes a world's town to one version of a region. Like a {@link Download}, it is fetched and
 * checked first, and applied afterwards.
 */
final class TownDownload {
  private final RegionTable regions;
  private final RegionHeader header;
  private final TownSummary summary;
  private final LocalTown local;
  private final TownMark held;
  private final Progress progress;

  /** What a placement must reach into, or null if the world is the whole region. */
  private final @Nullable Box box;

  private final List<PlacementRow> changed = new ArrayList<>();
  private final List<Long> removed = new ArrayList<>();
  private final Map<String, Mesh> meshes = new HashMap<>();

  /** The world's once this is applied. */
  private long digest;

  private final boolean own;

  /** The local town is up to date, and {@code held} is what it last took from the region. */
  TownDownload(
      RegionTable regions,
      RegionHeader header,
      Grid grid,
      LocalTown local,
      TownMark held,
      Progress progress) {
    this.regions = regions;
    this.header = header;
    this.summary = header.townOrEmpty();
    this.local = local;
    this.held = held;
    this.progress = progress;
    this.box = grid.equals(header.grid()) ? null : extent(grid);
    this.digest = local.digest();
    this.own = digest != held.ownDigest() && !local.ids().isEmpty() && !isTheRegions();
  }

  private static Box extent(Grid grid) {
    return Box.of(
        grid.x(grid.firstI()), grid.y(grid.firstJ()), grid.x(grid.lastI()), grid.y(grid.lastJ()));
  }

  private boolean isTheRegions() {
    return box == null
        ? digest == summary.digest()
        : digest == held.ownDigest() && held.digest() == summary.digest();
  }

  /** Fetches the town of a new world. */
  void fetchAll() throws SQLException, IOException {
    fetchRows(false);
    fetchMeshes(_ -> Optional.empty());
  }

  /**
   * Fetches what a world lacks, unless it has a town of its own.
   *
   * @param trusted whether the region is known to have reached its version from the held one. A box
   *     has no digest to show that
   */
  void fetchFor(Snapshot now, boolean trusted) throws SQLException, IOException {
    if (!own) {
      fetchRows(digest == held.ownDigest() && (box == null || trusted));
      fetchMeshes(hash -> local.mesh(hash, now));
    }
  }

  private void fetchRows(boolean mayBuildOn) throws SQLException, IOException {
    if (isTheRegions() || (mayBuildOn && header.town() != null && fetchNewer())) {
      return;
    }
    changed.clear();
    removed.clear();
    digest = local.digest();
    long[] ids = header.town() == null ? new long[0] : regions.placements().present();
    check(fetch(ids));
    local.ids().stream().filter(id -> Arrays.binarySearch(ids, id) < 0).forEach(this::remove);
  }

  /** Returns false if the rows of later versions do not suffice. */
  private boolean fetchNewer() throws SQLException, IOException {
    if (!PlacementRows.hasRemovalsBetween(held.version(), header.version())) {
      return false;
    }
    TownSummary newer = fetch(regions.placements().writtenAfter(held.version()));
    if (box == null) {
      return digest == summary.digest();
    }
    // If all rows are new the region may have been replaced, and rows that are gone leave no trace.
    return newer.placements() < summary.placements()
        && regions.placements().countPresent() == summary.placements();
  }

  /** Returns what the rows add up to. */
  private TownSummary fetch(long[] ids) throws SQLException, IOException {
    TownSummary sum = TownSummary.EMPTY;
    long done = 0;
    for (long[] batch : PlacementRows.batches(ids)) {
      Map<Long, PlacementRow> found = regions.placements().read(batch);
      for (long id : batch) {
        PlacementRow row = found.get(id);
        if (row == null || !row.isSound()) {
          throw damaged(id, row == null ? "is missing" : "fails its checksum");
        }
        sum = sum.plus(row);
        take(row);
      }
      done += batch.length;
      progress.report(done, ids.length);
    }
    return sum;
  }

  private void take(PlacementRow row) {
    if (row.isRemoved() || (box != null && !row.footprint().intersects(box))) {
      remove(row.id());
      return;
    }
    long difference = row.term() - local.term(row.id());
    if (difference != 0) {
      digest += difference;
      changed.add(row);
    }
  }

  private void remove(long id) {
    if (local.ids().contains(id)) {
      digest -= local.term(id);
      removed.add(id);
    }
  }

  private void check(TownSummary found) throws SqlRefusal {
    long missing = summary.placements() - found.placements();
    if (missing == 1) {
      throw damaged(summary.idSum() - found.idSum(), "is missing");
    }
    if (found.digest() != summary.digest()) {
      throw SqlRefusal.damaged(
          regions.region(),
          missing > 1
              ? missing + " of its rows of terrain_placements are missing"
              : "its rows of terrain_placements do not add up to its digest, so one is out of date");
    }
  }

  private SqlRefusal damaged(long id, String what) {
    return SqlRefusal.damaged(
        regions.region(),
        "the row of terrain_placements with placement_id %s %s".formatted(id, what));
  }

  private void fetchMeshes(Function<String, Optional<Mesh>> atHand)
      throws SQLException, IOException {
    MeshRows table = regions.meshes();
    List<String> needed = changed.stream().map(PlacementRow::meshHash).distinct().toList();
    for (String hash : needed) {
      Optional<Mesh> mesh = atHand.apply(hash);
      meshes.put(hash, mesh.isPresent() ? mesh.get() : table.read(hash));
      progress.report(meshes.size(), needed.size());
    }
  }

  /** Whether the world has changed its town since this was fetched, which may make it its own. */
  boolean isOvertaken(Snapshot now) {
    return !own && local.isBehind(now);
  }

  /** Whether {@link #apply} would change nothing, and the mark stay as it is. */
  boolean isSettled() {
    return changedPlacements() == 0 && mark().equals(held);
  }

  void apply(Edit edit) {
    if (!own) {
      // So a world that takes the region over gives out no removed id again.
      edit.reserveIds(summary.lastId());
    }
    removed.forEach(edit::remove);
    for (PlacementRow row : changed) {
      edit.put(row.id(), row.placementOf(Objects.requireNonNull(meshes.get(row.meshHash()))));
    }
  }

  /** What the world has taken from the region once this is applied. */
  TownMark mark() {
    if (own) {
      return held;
    }
    return header.town() == null
        ? TownMark.NONE
        : new TownMark(header.version(), summary.digest(), digest, summary.lastId());
  }

  long changedPlacements() {
    return (long) changed.size() + removed.size();
  }

  List<String> notes() {
    return own && header.town() != null
        ? List.of(
            "this world has a town of its own, so it keeps that and follows the terrain alone;"
                + " pull into a new world to get the region's town")
        : List.of();
  }
}
