package dev.talus.io.internal.sql.opensim;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Encoding;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.Progress;
import dev.talus.io.SqlOptions.BakedTerrain;
import dev.talus.io.SqlRegion.Result;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.Spool;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** OpenSimulator's own table {@code terrain}, which has a blob for each region and no key. */
public final class OpenSimTable {
  private static final int LISTED_REGIONS = 10;

  private final Session session;
  private final BlobTable terrain;

  public OpenSimTable(Session session) {
    this.session = session;
    this.terrain = new BlobTable(session, "terrain");
  }

  public List<String> regions() throws SQLException, IOException {
    return session
        .readingIfTableExists(terrain::regions)
        .orElseThrow(
            () ->
                new SqlRefusal(
                    Reason.NOT_FOUND,
                    "this database has no table called terrain, so it is not OpenSimulator's"));
  }

  public Result migrate(String region, Path directory, Progress progress)
      throws SQLException, IOException {
    List<String> regions = regions();
    try (Spool blob = new Spool()) {
      long revision =
          session
              .reading(() -> terrain.fetch(region, blob))
              .orElseThrow(() -> notFound(region, regions));
      return load(region, revision, blob.read(), directory, progress);
    }
  }

  private static SqlRefusal notFound(String region, List<String> regions) {
    String some = String.join(", ", regions.subList(0, Math.min(regions.size(), LISTED_REGIONS)));
    return new SqlRefusal(
        Reason.NOT_FOUND,
        "OpenSimulator's terrain table has no region '%s'; it has %s%s"
            .formatted(
                region,
                regions.isEmpty() ? "none" : some,
                regions.size() > LISTED_REGIONS ? " and more" : ""));
  }

  private static Result load(
      String region, long revision, InputStream blob, Path directory, Progress progress)
      throws SqlRefusal {
    AtomicLong gaps = new AtomicLong();
    try {
      BlobReader reader = new BlobReader(revision, blob);
      Fingerprint fingerprint = new Fingerprint();
      World.create(
              directory,
              reader.grid(),
              edit -> {
                reader.forEachLine(
                    (line, heights) -> {
                      fingerprint.add(line, heights);
                      gaps.addAndGet(writeHeights(edit, line, heights));
                      progress.report(line.i() + line.j() + 1, reader.grid().rows());
                    });
                edit.setProperty("region", region);
                edit.setProperty(Fingerprint.PROPERTY, fingerprint.text(region));
              })
          .close();
      List<String> notes =
          gaps.get() == 0
              ? List.of()
              : List.of("samples that are not finite have no data: " + gaps.get());
      return new Result(true, 0, 1, patchesOf(reader.grid()), 0, notes);
    } catch (IOException e) {
      throw new SqlRefusal(
          Reason.DAMAGED,
          "the revision %s blob of region '%s' is damaged: %s"
              .formatted(
                  revision, region, e instanceof EOFException ? "it ends early" : e.getMessage()));
    }
  }

  private static long patchesOf(Grid grid) {
    return (long) Math.ceilDiv(grid.columns(), Encoding.PATCH_SIDE)
        * Math.ceilDiv(grid.rows(), Encoding.PATCH_SIDE);
  }

  public Result writeBack(
      String region, Snapshot snapshot, boolean force, BakedTerrain baked, Progress progress)
      throws SQLException, IOException {
    BlobWriter.checkGrid(snapshot.grid());
    regions(); // Names a database that is not OpenSimulator's.
    List<String> notes = new WriteBack(session, region, snapshot).run(force, baked, progress);
    return new Result(true, 0, snapshot.revision(), patchesOf(snapshot.grid()), 0, notes);
  }

  /**
   * Sets heights, with no data for those that are not finite, and returns how many these are. The
   * array is changed.
   */
  private static int writeHeights(Edit edit, Area area, float[] values) {
    int count = area.columns() * area.rows();
    BitSet gaps = new BitSet();
    for (int n = 0; n < count; n++) {
      if (!Float.isFinite(values[n])) {
        gaps.set(n);
        values[n] = 0;
      }
    }
    edit.setHeights(area.i(), area.j(), area.columns(), area.rows(), values);
    for (int start = gaps.nextSetBit(0); start >= 0; ) {
      int column = start % area.columns();
      int length = Math.min(gaps.nextClearBit(start) - start, area.columns() - column);
      edit.setNoData(area.i() + column, area.j() + start / area.columns(), length, 1);
      start = gaps.nextSetBit(start + length);
    }
    return gaps.cardinality();
  }
}
