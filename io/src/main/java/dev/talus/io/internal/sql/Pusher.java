package dev.talus.io.internal.sql;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.Progress;
import dev.talus.io.SqlRegion.Result;
import dev.talus.io.internal.sql.jdbc.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pushes one open world to one region, and makes the tables that this needs. */
public final class Pusher {
  private static final int ATTEMPTS = 6;

  private final World world;
  private final String region;
  private @Nullable RegionHeader last;
  private Cursor townSeen = Cursor.NONE;
  private boolean hasTown;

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
    Attempts attempts = new Attempts(session, force, progress);
    for (int attempt = 1; ; attempt++) {
      try {
        Push.Pushed pushed = attempts.next();
        last = pushed.header();
        return pushed.outcome();
      } catch (SQLException e) {
        if (attempt == ATTEMPTS || !attempts.learnFrom(e)) {
          throw e;
        }
      }
    }
  }

  /** A duplicate key, or PostgreSQL's duplicate table or type. */
  private static boolean lostRaceToCreate(SQLException e) {
    return List.of("23000", "23505", "42P07", "42710").contains(String.valueOf(e.getSQLState()));
  }

  /** Listing the placements costs their number, so it is done only when they have changed. */
  private boolean hasTown(Snapshot now) {
    if (now.changedSince(townSeen).townChanged()) {
      hasTown = now.changedSince(Cursor.NONE).placed().length > 0;
    }
    townSeen = now.cursor();
    return hasTown;
  }

  /** The transactions of one push. Each that fails tells what the next must do first. */
  private final class Attempts {
    private final Session session;
    private final boolean force;
    private final Progress progress;

    private List<String> toCreate = List.of();

    /** Whether the push is giving the region its town, or making the tables for that. */
    private boolean startingTown;

    private boolean townDenied;

    Attempts(Session session, boolean force, Progress progress) {
      this.session = session;
      this.force = force;
      this.progress = progress;
    }

    Push.Pushed next() throws SQLException, IOException {
      if (!toCreate.isEmpty()) {
        session.writing(this::createTables);
      }
      startingTown = false;
      return session.writing(this::push);
    }

    private boolean createTables() throws SQLException, IOException {
      for (String statement : toCreate) {
        session.update(statement);
      }
      return true;
    }

    private Push.Pushed push() throws SQLException, IOException {
      RegionTable regions = new RegionTable(session, region);
      RegionTable.Stamp stamp = regions.lock();
      // Taken under the lock, so that two pushers of one world never put older over newer.
      try (Snapshot now = world.snapshot()) {
        // A power cut must not leave the region with a revision that its world has lost.
        world.flush();
        Push push = new Push(regions, stamp.version(), now, last, force, progress);
        if (stamp.format() == RegionHeader.TOWN_FORMAT) {
          if (!push.continuesTown()) {
            push.startTown();
          }
        } else if (townDenied) {
          push.note(
              "the town is left out, because this user may not create or write the tables"
                  + " terrain_towns, terrain_placements and terrain_meshes");
        } else if (hasTown(now)) {
          startingTown = true;
          push.startTown();
          startingTown = false;
        }
        return push.run();
      }
    }

    /** Returns whether another attempt may succeed. */
    boolean learnFrom(SQLException e) {
      Schema schema = new Schema(session.dialect());
      if (session.dialect().meansNoTable(e)) {
        // PostgreSQL lets only a table's owner so much as offer to create its index.
        toCreate = startingTown ? schema.town() : schema.all();
        return true;
      }
      toCreate = List.of();
      // A user who was set up for format 1 goes on saving the terrain.
      if (startingTown && session.dialect().meansDenied(e)) {
        townDenied = true;
        return true;
      }
      return lostRaceToCreate(e);
    }
  }
}
