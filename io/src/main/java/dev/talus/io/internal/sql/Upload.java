package dev.talus.io.internal.sql;

import dev.talus.Snapshot;
import dev.talus.io.Progress;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes rows equal to a snapshot's patches, and writes only those that differ. */
final class Upload {
  /**
   * Sums of the digest's terms over the patches of one pass.
   *
   * @param sound false if a row was damaged or missing, which leaves {@code before} unknown
   * @param overwritten how many sound rows differed from the world
   */
  record Sums(long before, long after, boolean sound, long overwritten) {}

  private final RegionTable regions;
  private final PatchTable table;
  private final Snapshot snapshot;
  private final Tiling tiling;
  private final RowFormat format;
  private final long version;
  private final Progress progress;

  /** Read only when a patch has no row, so that most pushes cost the same in any region. */
  private @Nullable PatchSet list;

  private boolean listChanged;
  private boolean emptied;
  private long written;

  Upload(RegionTable regions, Snapshot snapshot, long version, Progress progress) {
    this.regions = regions;
    this.table = regions.patches();
    this.snapshot = snapshot;
    this.tiling = new Tiling(snapshot.grid());
    this.format = new RowFormat(tiling);
    this.version = version;
    this.progress = progress;
  }

  /** Replaces whatever rows there are, and returns the digest. */
  long replaceAll() throws SQLException, IOException {
    table.deleteAll();
    list = new PatchSet();
    listChanged = true;
    emptied = true;
    return compare(tiling.written(snapshot)).after();
  }

  /** Compares every patch that the world or the database has written. */
  Sums compareAll() throws SQLException, IOException {
    return compare(tiling.written(snapshot).include(list(), (_, _) -> true));
  }

  Sums compare(PatchSet patches) throws SQLException, IOException {
    PatchProgress steps = new PatchProgress(progress, patches.size());
    long before = 0;
    long after = 0;
    boolean sound = true;
    long overwritten = 0;
    for (PatchSet.Strip strip : patches.strips()) {
      int y = strip.y();
      Map<Integer, byte[]> rows = emptied ? Map.of() : table.read(strip);
      for (int x : strip.xs()) {
        byte[] row = format.read(snapshot, x, y);
        byte[] old = rows.get(x);
        after += format.term(row);
        if (old == null) {
          sound &= !list().contains(x, y);
        } else if (RowFormat.isSound(old, x, y)) {
          before += format.term(old);
          overwritten += Arrays.equals(row, old) ? 0 : 1;
        } else {
          sound = false;
        }
        store(x, y, row, old);
      }
      steps.add(strip);
    }
    table.flush();
    return new Sums(before, after, sound, overwritten);
  }

  /** A patch that is blank again keeps a short row, from which followers learn of the change. */
  private void store(int x, int y, byte[] row, byte @Nullable [] old)
      throws SQLException, IOException {
    if (old == null && format.isBlank(row) && !list().contains(x, y)) {
      return;
    }
    boolean unlisted = list != null && list.add(x, y);
    listChanged |= unlisted;
    if (unlisted || !Arrays.equals(row, old)) {
      table.write(x, y, version, row);
      written++;
    }
  }

  private PatchSet list() throws SQLException, IOException {
    if (list == null) {
      list = regions.readList(tiling);
    }
    return list;
  }

  /** Returns how many rows were written. */
  long finish() throws SQLException, IOException {
    if (listChanged) {
      regions.writeList(list());
    }
    return written;
  }
}
