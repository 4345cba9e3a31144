package dev.talus.io.internal.sql;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.Progress;
import dev.talus.io.Setting;
import dev.talus.io.SqlRegion.Result;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Pushes one open world to one region.
 *
 * <p>The stored cursor tells which patches to look at, but a copy of a world's files has the same
 * identity and may reach the same revision by other edits. So a push checks that the world's edits
 * since that cursor explain every difference from the region. It skips that if the region is as
 * this object's last push left it: files are not restored under an open world.
 */
public final class Pusher {
  private static final int ATTEMPTS = 4;

  private final World world;
  private final String region;
  private @Nullable RegionHeader last;
  private Cursor townSeen = Cursor.NONE;
  private int placements;

  public Pusher(World world, String region) {
    this.world = world;
    this.region = region;
  }

  public World world() {
    return world;
  }

  /** Whether the world has revisions that this object has not pushed. */
  public synchronized boolean isBehind() {
    try (Snapshot now = world.snapshot()) {
      return last == null || last.source().revision() != now.revision();
    }
  }

  /** Makes the tables if they are missing, so later pushes need no right to create any. */
  public synchronized Result push(Session session, boolean force, Progress progress)
      throws SQLException, IOException {
    boolean tablesMissing = false;
    for (int attempt = 1; ; attempt++) {
      try {
        if (tablesMissing) {
          createTables(session);
        }
        Push push = new Push(new RegionTable(session, region), force, progress);
        Pushed pushed = session.writing(push::run);
        last = pushed.header();
        return pushed.outcome();
      } catch (SQLException e) {
        tablesMissing = session.dialect().meansNoTable(e);
        if (attempt == ATTEMPTS || !(tablesMissing || lostRaceToCreate(e))) {
          throw e;
        }
      }
    }
  }

  /** A duplicate key, or PostgreSQL's duplicate table or type. */
  private static boolean lostRaceToCreate(SQLException e) {
    return List.of("23000", "23505", "42P07", "42710").contains(String.valueOf(e.getSQLState()));
  }

  private static void createTables(Session session) throws SQLException, IOException {
    session.writing(
        () -> {
          for (String statement : session.dialect().schema()) {
            session.update(statement);
          }
          return true;
        });
  }

  private record Pushed(RegionHeader header, Result outcome) {}

  /** One transaction. */
  private final class Push {
    private final RegionTable regions;
    private final boolean force;
    private final Progress progress;
    private final List<String> notes = new ArrayList<>();

    Push(RegionTable regions, boolean force, Progress progress) {
      this.regions = regions;
      this.force = force;
      this.progress = progress;
    }

    Pushed run() throws SQLException, IOException {
      long version = regions.lock();
      // Taken under the lock, so that two pushers of one world never put older over newer.
      try (Snapshot now = world.snapshot()) {
        SortedMap<String, String> properties = properties(now);
        RegionHeader old = version == 0 ? null : headerToBuildOn(now);
        Upload upload = new Upload(regions, now, version + 1, progress);
        long digest = old == null ? upload.replaceAll() : update(upload, old, now);
        long written = upload.finish();
        Cursor source = SourceId.of(now);
        boolean changed =
            old == null
                || written > 0
                || digest != old.digest()
                || !properties.equals(old.properties())
                || !source.world().equals(old.source().world());
        RegionHeader header =
            new RegionHeader(
                changed ? version + 1 : version, source, digest, now.grid(), properties);
        if (!header.equals(old)) {
          regions.write(header);
        }
        noteTown(now);
        return new Pushed(
            header, new Result(changed, header.version(), now.revision(), written, notes));
      }
    }

    private SortedMap<String, String> properties(Snapshot now) throws SqlRefusal {
      SortedMap<String, String> properties = PullRecord.otherProperties(now);
      if (RegionHeader.propertyBytes(properties).length > PullRecord.MAX_OTHER_BYTES) {
        throw new SqlRefusal(
            Reason.UNSUITABLE,
            "a region's properties may take " + PullRecord.MAX_OTHER_BYTES + " bytes in all");
      }
      return properties;
    }

    /** Null if a forced push must replace the region. */
    private @Nullable RegionHeader headerToBuildOn(Snapshot now) throws SQLException, IOException {
      RegionHeader old;
      try {
        old = regions.read();
        if (force) {
          regions.readList(new Tiling(old.grid()));
        }
      } catch (SqlRefusal e) {
        if (force && e.reason() == Reason.DAMAGED) {
          return null;
        }
        throw e;
      }
      if (old.grid().equals(now.grid())) {
        return old;
      }
      if (PullRecord.in(now, region) != null && new Tiling(old.grid()).holds(now.grid())) {
        throw new SqlRefusal(
            Reason.CONFLICT,
            "region '%s' is larger than this box of it: push the box under another region id"
                .formatted(region));
      }
      if (!force) {
        throw conflict("comes from another world, with another grid");
      }
      return null;
    }

    /** Returns the new digest. */
    private long update(Upload upload, RegionHeader old, Snapshot now)
        throws SQLException, IOException {
      if (force) {
        return upload.compareAll().after();
      }
      PullRecord pulled = PullRecord.in(now, region);
      if (pulled != null && pulled.matches(old)) {
        return takeOver(upload, old, now, pulled);
      }
      if (!SourceId.isSameWorld(old.source(), now)) {
        throw conflict(
            pulled == null
                ? "comes from another world, " + old.source().world()
                : "has moved on to version %s since this world pulled version %s"
                    .formatted(old.version(), pulled.version()));
      }
      return carryOn(upload, old, now);
    }

    /** The world was pulled from this very version, so whatever differs is its own edit. */
    private long takeOver(Upload upload, RegionHeader old, Snapshot now, PullRecord pulled)
        throws SQLException, IOException {
      Tiling tiling = new Tiling(now.grid());
      Changes changes = now.changedSince(new Cursor(world.identity(), pulled.revision()));
      Upload.Sums sums = upload.compare(tiling.touchedBy(changes, now.grid()));
      long digest = old.digest() - sums.before() + sums.after();
      return sums.sound() && digest == tiling.digest(now, progress) ? digest : mend(upload).after();
    }

    /** Pushes the edits since the stored cursor. A refusal rolls back the rows already written. */
    private long carryOn(Upload upload, RegionHeader old, Snapshot now)
        throws SQLException, IOException {
      Tiling tiling = new Tiling(now.grid());
      Changes changes = now.changedSince(new Cursor(world.identity(), old.source().revision()));
      boolean behind = changes.startsAfresh();
      boolean mayOverwrite =
          old.equals(last) || SourceId.isSameCopy(old.source(), now) || holdsLastPush(old, now);
      if ((behind || !mayOverwrite || !changes.propertiesChanged())
          && !PullRecord.otherProperties(now).equals(old.properties())) {
        throw diverged(old, now);
      }
      PatchSet edited = behind ? new PatchSet() : tiling.touchedBy(changes, now.grid());
      Upload.Sums sums = upload.compare(edited);
      if (sums.overwritten() > 0 && !mayOverwrite) {
        throw diverged(old, now);
      }
      long digest = old.digest() - sums.before() + sums.after();
      if (!sums.sound()) {
        Upload.Sums rest = mend(upload);
        if (rest.overwritten() > 0 && !old.equals(last)) {
          throw diverged(old, now);
        }
        return rest.after();
      }
      if (!old.equals(last) && digest != tiling.digest(now, progress)) {
        throw diverged(old, now);
      }
      return digest;
    }

    /**
     * Another copy's edits may hide the pushed ones in the very same patches, so it needs proof
     * that it was taken after the last push: a patch of that push that it has not edited since.
     */
    private boolean holdsLastPush(RegionHeader old, Snapshot now) throws SQLException, IOException {
      return new Tiling(now.grid())
          .anyLastChangedBy(old.source().revision(), regions.patches().writtenLast(), now);
    }

    private Upload.Sums mend(Upload upload) throws SQLException, IOException {
      notes.add("some rows were damaged or missing, so all were compared and mended");
      return upload.compareAll();
    }

    private SqlRefusal diverged(RegionHeader old, Snapshot now) {
      return conflict(
          "holds changes that this world lacks: revision %s of another copy of it was pushed, and this copy is at revision %s"
              .formatted(old.source().revision(), now.revision()));
    }

    private SqlRefusal conflict(String what) {
      return new SqlRefusal(
          Reason.CONFLICT,
          "region '%s' %s; %s replaces it".formatted(region, what, Hint.of(Setting.FORCE, true)));
    }

    /** Listing the placements costs their number, so it is done only when they have changed. */
    private void noteTown(Snapshot now) {
      if (now.changedSince(townSeen).townChanged()) {
        placements = now.placements().size();
      }
      townSeen = now.cursor();
      if (placements > 0) {
        notes.add("towns are not mirrored: the database holds this world without its meshes");
      }
    }
  }
}
