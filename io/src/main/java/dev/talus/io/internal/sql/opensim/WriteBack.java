package dev.talus.io.internal.sql.opensim;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Encoding;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.Setting;
import dev.talus.io.SqlOptions.BakedTerrain;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.SourceId;
import dev.talus.io.internal.sql.Spool;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Stores one snapshot as a region's blob, unless that would lose a save or spoil later brushing.
 */
final class WriteBack {
  /** How far brushes may take the ground from the baked terrain, in metres. */
  private record Limits(double lower, double raise) {
    static final Limits DEFAULT = new Limits(-100, 100);
  }

  private final Session session;
  private final String region;
  private final Snapshot snapshot;
  private final Grid grid;
  private final BlobTable terrain;
  private final BlobTable baked;

  WriteBack(Session session, String region, Snapshot snapshot) {
    this.session = session;
    this.region = region;
    this.snapshot = snapshot;
    this.grid = snapshot.grid();
    this.terrain = new BlobTable(session, "terrain");
    this.baked = new BlobTable(session, "bakedterrain");
  }

  /** Returns the notes. */
  List<String> run(boolean force, BakedTerrain choice, Progress progress)
      throws SQLException, IOException {
    boolean hasBaked = session.readingIfTableExists(baked::regions).isPresent();
    Limits limits = hasBaked && choice == BakedTerrain.CHECK ? limits() : Limits.DEFAULT;
    try (Spool blob = new Spool()) {
      List<String> notes = BlobWriter.write(snapshot, blob, progress);
      if (!hasBaked && choice == BakedTerrain.BAKE) {
        notes.add("this database has no table called bakedterrain, so there was nothing to bake");
      }
      return session.writing(
          () -> {
            terrain.lock(region);
            if (!terrain.regions().contains(region)) {
              notes.add(
                  "OpenSimulator's table had no region '%s', so it was added".formatted(region));
            } else if (!force) {
              checkNothingIsLost();
            }
            if (hasBaked && choice == BakedTerrain.CHECK) {
              checkBaked(limits);
            }
            terrain.store(region, blob);
            if (hasBaked && choice == BakedTerrain.BAKE) {
              baked.store(region, blob);
            }
            return notes;
          });
    }
  }

  /** The region's own settings. Its key is spelt in more than one way, so it is found by name. */
  private Limits limits() throws SQLException, IOException {
    List<Limits> found = new ArrayList<>();
    session.readingIfTableExists(
        () -> {
          session.forEach(
              "SELECT * FROM regionsettings",
              row -> {
                if (region.equalsIgnoreCase(row.getString("regionUUID"))) {
                  found.add(
                      new Limits(
                          row.getDouble("terrain_lower_limit"),
                          row.getDouble("terrain_raise_limit")));
                }
              });
          return true;
        });
    return found.isEmpty() ? Limits.DEFAULT : found.getFirst();
  }

  /**
   * The stored heights may go if the world was migrated from them, wrote them itself, or has the
   * same ones.
   */
  private void checkNothingIsLost() throws SQLException, IOException {
    try (Spool blob = new Spool()) {
      Optional<Long> revision = terrain.fetch(region, blob);
      if (revision.isEmpty()) {
        return;
      }
      Cursor stamp = WriteBackStamp.in(blob);
      Fingerprint fingerprint = new Fingerprint();
      BitSet differing = new BitSet();
      try {
        BlobReader reader = new BlobReader(revision.get(), blob.read());
        // OpenSimulator reads a blob of the wrong size as scrambled ground, and says nothing.
        if (!fits(reader)) {
          throw conflict(
              "has %s x %s samples and this world %s x %s"
                  .formatted(
                      reader.grid().columns(), reader.grid().rows(), grid.columns(), grid.rows()));
        }
        reader.forEachLine(
            (line, stored) -> {
              fingerprint.add(line, stored);
              float[] own = heights(line);
              for (int n = 0; n < own.length; n++) {
                if (own[n] != stored[n]) {
                  differing.set(
                      patch(line.i() + n % line.columns(), line.j() + n / line.columns()));
                }
              }
            });
      } catch (SqlRefusal e) {
        throw e;
      } catch (IOException _) {
        throw conflict("has a blob that Talus cannot read");
      }
      String migrated = snapshot.properties().getOrDefault(Fingerprint.PROPERTY, "");
      if (differing.isEmpty()
          || migrated.equals(fingerprint.text(region))
          || (stamp != null && editsExplain(differing, stamp))) {
        return;
      }
      throw conflict(
          stamp != null
              ? "was last written back from another world, or from another copy of this one"
              : migrated.endsWith(" " + region)
                  ? "has been saved since this world was migrated from it or written back"
                  : "holds heights that this world has no record of");
    }
  }

  /** Whether this world wrote the blob, and has since edited every patch that differs. */
  private boolean editsExplain(BitSet differing, Cursor stamp) {
    Changes changes =
        snapshot.changedSince(new Cursor(snapshot.cursor().world(), stamp.revision()));
    BitSet unexplained = (BitSet) differing.clone();
    for (Changes.Patch edited : changes.patches()) {
      unexplained.clear(
          patch(edited.area().i() - grid.firstI(), edited.area().j() - grid.firstJ()));
    }
    return SourceId.isAncestor(stamp, snapshot) && unexplained.isEmpty();
  }

  private int patch(int x, int y) {
    return y / Encoding.PATCH_SIDE * (grid.columns() / Encoding.PATCH_SIDE)
        + x / Encoding.PATCH_SIDE;
  }

  private SqlRefusal conflict(String what) {
    return new SqlRefusal(
        Reason.CONFLICT,
        "OpenSimulator's region '%s' %s; %s replaces it"
            .formatted(region, what, Hint.of(Setting.FORCE, true)));
  }

  /** Without a baked blob there is nothing to check: OpenSimulator then bakes what it loads. */
  private void checkBaked(Limits limits) throws SQLException, IOException {
    try (Spool blob = new Spool()) {
      Optional<Long> revision = baked.fetch(region, blob);
      if (revision.isEmpty()) {
        return;
      }
      try {
        BlobReader reader = new BlobReader(revision.get(), blob.read());
        if (!fits(reader)) {
          throw notches("the baked terrain has another size than this world");
        }
        reader.forEachLine((line, stored) -> checkLine(line, stored, limits));
      } catch (SqlRefusal e) {
        throw e;
      } catch (IOException _) {
        throw notches("the baked terrain cannot be read");
      }
    }
  }

  private void checkLine(Area line, float[] bakedHeights, Limits limits) throws SqlRefusal {
    float[] own = heights(line);
    for (int n = 0; n < own.length; n++) {
      float rise = own[n] - bakedHeights[n];
      // OpenSimulator rounds to a millimetre, so ground that it clamped can lie just outside.
      if (rise > limits.raise() + 0.002 || rise < limits.lower() - 0.002) {
        throw notches(
            "sample (%s, %s) is %s m %s the baked terrain, and the region's limit is %s m"
                .formatted(
                    grid.firstI() + line.i() + n % line.columns(),
                    grid.firstJ() + line.j() + n / line.columns(),
                    Math.abs(rise),
                    rise > 0 ? "above" : "below",
                    Math.abs(rise > 0 ? limits.raise() : limits.lower())));
      }
    }
  }

  private static SqlRefusal notches(String cause) {
    return new SqlRefusal(
        Reason.CONFLICT,
        "%s, so OpenSimulator would cut notches where it is next brushed; %s bakes the new ground, and %s leaves the baked terrain"
            .formatted(
                cause,
                Hint.of(Setting.BAKED_TERRAIN, BakedTerrain.BAKE),
                Hint.of(Setting.BAKED_TERRAIN, BakedTerrain.KEEP)));
  }

  private boolean fits(BlobReader reader) {
    return reader.grid().columns() == grid.columns() && reader.grid().rows() == grid.rows();
  }

  /** The world's heights along a line of a blob, whose indices start at 0. */
  private float[] heights(Area line) {
    float[] heights = new float[line.columns() * line.rows()];
    snapshot.getHeights(
        grid.firstI() + line.i(), grid.firstJ() + line.j(), line.columns(), line.rows(), heights);
    return heights;
  }
}
