package dev.talus.io.internal.sql;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.Progress;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Pushes one open world to one region.
 *
 * <p>The stored cursor tells which patches to look at, but a world restored from a copy has the
 * same identity and may reach the same revision by other edits. So a push checks the digest of the
 * whole world, unless the region is as this object's last push left it: files are not restored
 * under an open world.
 */
public final class Pusher {
  private static final int ATTEMPTS = 4;

  private final World world;
  private final String region;
  private @Nullable Header last;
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
      return last == null || !last.source().equals(now.cursor());
    }
  }

  /** Makes the tables if they are missing, so later pushes need no right to create any. */
  public synchronized Outcome push(Session session, boolean force, Progress progress)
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
        tablesMissing = session.dialect.meansNoTable(e);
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
          for (String statement : session.dialect.schema()) {
            session.update(statement);
          }
          return true;
        });
  }

  private record Pushed(Header header, Outcome outcome) {}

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
        Header old = version == 0 ? null : headerToBuildOn(now);
        Upload upload = new Upload(regions, now, version + 1, progress);
        long digest = old == null ? upload.replaceAll() : update(upload, old, now);
        long written = upload.finish();
        boolean changed =
            old == null
                || written > 0
                || digest != old.digest()
                || !properties.equals(old.properties())
                || !world.identity().equals(old.source().world());
        Header header =
            new Header(
                changed ? version + 1 : version, now.cursor(), digest, now.grid(), properties);
        if (!header.equals(old)) {
          regions.write(header);
        }
        noteTown(now);
        return new Pushed(
            header, new Outcome(changed, header.version(), now.revision(), written, notes));
      }
    }

    private SortedMap<String, String> properties(Snapshot now) throws Refusal {
      SortedMap<String, String> properties = Mark.otherProperties(now);
      if (Header.propertyBytes(properties).length > Mark.MAX_OTHER_BYTES) {
        throw new Refusal(
            Refusal.Kind.UNSUITABLE,
            "a region's properties may take " + Mark.MAX_OTHER_BYTES + " bytes in all");
      }
      return properties;
    }

    /** Null if a forced push must replace the region. */
    private @Nullable Header headerToBuildOn(Snapshot now) throws SQLException, IOException {
      Header old;
      try {
        old = regions.read();
        if (force) {
          regions.readList(new Tiling(old.grid()));
        }
      } catch (Refusal e) {
        if (force && e.kind() == Refusal.Kind.DAMAGED) {
          return null;
        }
        throw e;
      }
      if (old.grid().equals(now.grid())) {
        return old;
      }
      if (Mark.in(now, region) != null && new Tiling(old.grid()).holds(now.grid())) {
        throw conflict("is larger than this box of it: push the box under another region id");
      }
      if (!force) {
        throw conflict("comes from another world, with another grid; a forced push replaces it");
      }
      return null;
    }

    /** Returns the new digest. */
    private long update(Upload upload, Header old, Snapshot now) throws SQLException, IOException {
      if (force) {
        return upload.compareAll();
      }
      Tiling tiling = new Tiling(now.grid());
      Changes changes = now.changedSince(lastAgreement(old, now));
      if (!changes.startsAfresh()) {
        Upload.Sums sums = upload.compare(tiling.touchedBy(changes, now.grid()));
        long digest = old.digest() - sums.before() + sums.after();
        if (!sums.sound()) {
          notes.add("some rows were damaged or missing, so all were compared and mended");
          return upload.compareAll();
        }
        if (old.equals(last) || digest == tiling.digest(now, progress)) {
          return digest;
        }
      }
      notes.add(
          "the world is not as it was last pushed, as when it is restored from an older copy,"
              + " so all rows were compared and mended to match it");
      return upload.compareAll();
    }

    /** The revision of this world that the region should equal. */
    private Cursor lastAgreement(Header old, Snapshot now) throws Refusal {
      if (old.source().world().equals(world.identity())) {
        return old.source();
      }
      Mark mark = Mark.in(now, region);
      if (mark == null) {
        throw conflict(
            "comes from another world, %s; a forced push replaces it"
                .formatted(old.source().world()));
      }
      if (!mark.matches(old)) {
        throw conflict(
            "has moved on to version %s since this world pulled version %s; a forced push replaces it"
                .formatted(old.version(), mark.version()));
      }
      return new Cursor(world.identity(), mark.revision());
    }

    private Refusal conflict(String what) {
      return new Refusal(Refusal.Kind.CONFLICT, "region '" + region + "' " + what);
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
