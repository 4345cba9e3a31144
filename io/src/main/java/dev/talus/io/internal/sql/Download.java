package dev.talus.io.internal.sql;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that take a world to one version of a region. They are fetched and checked first, and
 * applied afterwards, so that the world's write lock is never held across the network.
 */
final class Download {
  private final RegionHeader header;
  private final Tiling tiling;
  private final RowFormat format;
  private final Progress progress;
  private final boolean whole;

  private final Spool rows;
  private final Grid grid;

  private long count;

  /** The region's rows that the world needs. */
  private PatchSet list = new PatchSet();

  /** Whether all of those were fetched, so that any other patch is blank. */
  private boolean complete;

  private long digest;
  private long changed;

  /** The grid is the world's: the region's own, or that of a box of it. */
  Download(RegionHeader header, Grid grid, Spool rows, Progress progress) {
    this.grid = grid;
    this.rows = rows;
    this.header = header;
    this.tiling = new Tiling(header.grid());
    this.format = new RowFormat(tiling);
    this.progress = progress;
    this.whole = grid.equals(header.grid());
  }

  /** Fetches the rows that a pulled world lacks, and returns false if they do not suffice. */
  boolean fetchAfter(RegionTable regions, PullRecord pulled, Snapshot now)
      throws SQLException, IOException {
    readList(regions);
    PatchTable table = regions.patches();
    PatchSet newer = table.writtenAfter(pulled.version(), list::contains);
    // The region may then have been replaced, and rows that are gone leave no trace.
    if (!whole && newer.size() == list.size()) {
      return false;
    }
    long added = fetch(regions, newer);
    // A box has no digest to check, but a row lost since it was written leaves the count short.
    return whole
        ? pulled.ownDigest() - tiling.digest(now, newer, Progress.NONE) + added == header.digest()
        : table.count(tiling.span(grid)) == list.size();
  }

  /** Fetches every row of the world's grid, in place of any that were fetched before. */
  void fetchAll(RegionTable regions) throws SQLException, IOException {
    rows.clear();
    readList(regions);
    complete = true;
    if (fetch(regions, list) != header.digest() && whole) {
      throw SqlRefusal.damaged(
          regions.region(),
          "its rows of terrain_patches do not add up to its digest, so one is out of date");
    }
  }

  private void readList(RegionTable regions) throws SQLException, IOException {
    PatchSet all = regions.readList(tiling);
    list = whole ? all : new PatchSet().include(all, tiling.span(grid)::contains);
  }

  /** Returns the sum of the rows' terms. */
  private long fetch(RegionTable regions, PatchSet patches) throws SQLException, IOException {
    count = patches.size();
    PatchProgress steps = new PatchProgress(progress, count);
    DataOutputStream out = new DataOutputStream(rows);
    long sum = 0;
    for (PatchSet.Strip strip : patches.strips()) {
      int y = strip.y();
      Map<Integer, byte[]> found = regions.patches().read(strip);
      for (int x : strip.xs()) {
        byte[] row = found.get(x);
        if (row == null || !RowFormat.isSound(row, x, y)) {
          throw SqlRefusal.damaged(
              regions.region(),
              "the row of terrain_patches with x_pos %s and y_pos %s %s"
                  .formatted(x, y, row == null ? "is missing" : "fails its checksum"));
        }
        sum += format.term(row);
        out.writeInt(x);
        out.writeInt(y);
        out.writeInt(row.length);
        out.write(row);
      }
      steps.add(strip);
    }
    return sum;
  }

  /**
   * Writes the rows into a world.
   *
   * @param before the world as the edit finds it, or null if it is new
   * @param digestBefore that world's digest
   */
  void apply(Edit edit, @Nullable Snapshot before, long digestBefore) throws IOException {
    digest = digestBefore;
    DataInputStream in = new DataInputStream(rows.read());
    for (long done = 1; done <= count; done++) {
      int x = in.readInt();
      int y = in.readInt();
      byte[] row = new byte[in.readInt()];
      in.readFully(row);
      replace(edit, x, y, before == null ? format.blank(x, y) : format.read(edit, x, y), row);
      if (done % PatchSet.STRIP_PATCHES == 0) {
        progress.report(done, count);
      }
    }
    if (complete && before != null) {
      for (PatchSet.Strip strip : tiling.written(before).strips()) {
        int y = strip.y();
        for (int x : strip.xs()) {
          if (!list.contains(x, y)) {
            replace(edit, x, y, format.read(edit, x, y), format.blank(x, y));
          }
        }
      }
    }
  }

  private void replace(Edit edit, int x, int y, byte[] old, byte[] row) {
    if (Arrays.equals(old, row)) {
      return;
    }
    format.write(edit, row, x, y);
    long before = format.term(old);
    // The border of a box cuts patches.
    long after = format.term(whole ? row : format.read(edit, x, y));
    digest += after - before;
    changed += after == before ? 0 : 1;
  }

  RegionHeader header() {
    return header;
  }

  /** The world's digest once the rows are applied. */
  long digest() {
    return digest;
  }

  long changedPatches() {
    return changed;
  }

  Grid grid() {
    return grid;
  }
}
