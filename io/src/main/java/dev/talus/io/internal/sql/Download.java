package dev.talus.io.internal.sql;

import dev.talus.Edit;
import dev.talus.io.Progress;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Copies one version of a region into an edit of a world that holds all of it or a box. */
final class Download {
  private final String region;
  private final Header header;
  private final PatchTable table;
  private final Tiling tiling;
  private final RowFormat format;
  private final Edit edit;
  private final Progress progress;
  private final Tiling.Span span;
  private final boolean whole;

  /** The region's rows that the world needs. */
  private final PatchSet list;

  private long digest;
  private long changed;

  /** The digest is that of the world as the edit finds it. */
  Download(RegionTable regions, Header header, Edit edit, long digest, Progress progress)
      throws SQLException, IOException {
    this.region = regions.region();
    this.header = header;
    this.table = new PatchTable(regions.session(), region);
    this.tiling = new Tiling(header.grid());
    this.format = new RowFormat(tiling);
    this.edit = edit;
    this.digest = digest;
    this.progress = progress;
    this.span = tiling.span(edit.grid());
    this.whole = edit.grid().equals(header.grid());
    PatchSet all = regions.readList(tiling);
    this.list = whole ? all : new PatchSet().include(all, span::contains);
  }

  /** Copies the rows of later versions, and returns whether that was all that had changed. */
  boolean copyAfter(long version) throws SQLException, IOException {
    PatchSet newer = table.writtenAfter(version, list::contains);
    // The region may then have been replaced, and rows that are gone leave no trace.
    if (!whole && newer.size() == list.size()) {
      return false;
    }
    copy(newer, (_, _) -> true);
    // A box has no digest to check, but a row lost since it was written leaves the count short.
    return whole ? digest == header.digest() : table.count(span) == list.size();
  }

  /** Copies every row, and blanks those of the patches written in the world that have none. */
  void copyAll(PatchSet written) throws SQLException, IOException {
    boolean edited = changed > 0;
    copy(list, (x, y) -> edited || written.contains(x, y));
    Patch blank = new Patch(tiling);
    Patch old = new Patch(tiling);
    for (PatchSet.Strip strip : written.strips()) {
      for (int x : strip.xs()) {
        if (!list.contains(x, strip.y())) {
          replace(old.read(edit, x, strip.y()), blank.clear(x, strip.y()));
        }
      }
    }
    if (whole && digest != header.digest()) {
      throw Refusal.damaged(
          region, "its rows of terrain_patches do not add up to its digest, so one is out of date");
    }
  }

  /** Patches that fail {@code written} are known to be blank in the world, and are not read. */
  private void copy(PatchSet patches, PatchSet.Test written) throws SQLException, IOException {
    Tally tally = new Tally(progress, patches.size());
    Patch patch = new Patch(tiling);
    Patch old = new Patch(tiling);
    for (PatchSet.Strip strip : patches.strips()) {
      int y = strip.y();
      Map<Integer, byte[]> rows = table.read(strip);
      for (int x : strip.xs()) {
        byte[] row = rows.get(x);
        if (row == null || !RowFormat.isSound(row, x, y)) {
          throw Refusal.damaged(
              region,
              "the row of terrain_patches with x_pos %s and y_pos %s %s"
                  .formatted(x, y, row == null ? "is missing" : "fails its checksum"));
        }
        replace(
            written.holds(x, y) ? old.read(edit, x, y) : old.clear(x, y),
            format.decode(row, x, y, patch));
      }
      tally.add(strip);
    }
  }

  private void replace(Patch old, Patch patch) {
    long before = format.term(format.encode(old));
    patch.write(edit, old);
    // The border of a box cuts patches.
    long after = format.term(format.encode(whole ? patch : old.read(edit, patch.x, patch.y)));
    digest += after - before;
    changed += after == before ? 0 : 1;
  }

  /** Copies the properties, and records the version that the edit's revision holds. */
  void finish(long revision) {
    List.copyOf(edit.properties().keySet()).forEach(edit::removeProperty);
    header.properties().forEach(edit::setProperty);
    edit.setProperty(Mark.PROPERTY, Mark.of(region, header, revision, digest).text());
  }

  long digest() {
    return digest;
  }

  long changedPatches() {
    return changed;
  }
}
