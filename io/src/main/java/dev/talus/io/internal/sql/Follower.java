package dev.talus.io.internal.sql;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a world from a region, and brings one open world up to date with it. */
public final class Follower {
  private final World world;
  private final String region;

  /** The world's digest at one revision, so that it is read whole only when others edit it. */
  private Cursor known = Cursor.NONE;

  private long digest;
  private @Nullable Session lastSession;

  public Follower(World world, String region) {
    this.world = world;
    this.region = region;
  }

  public World world() {
    return world;
  }

  public static Outcome pull(
      Session session, String region, Path directory, Function<Grid, Area> box, Progress progress)
      throws SQLException, IOException {
    RegionTable regions = new RegionTable(session, region);
    return session.reading(
        () -> {
          Header header = regions.read();
          Grid grid = gridOf(box.apply(header.grid()), header.grid());
          AtomicLong patches = new AtomicLong();
          Edits.create(
              directory,
              grid,
              edit -> {
                Download download = new Download(regions, header, edit, 0, progress);
                download.copyAll(new PatchSet());
                download.finish(1);
                patches.set(download.changedPatches());
              });
          return new Outcome(true, header.version(), 1, patches.get(), List.of());
        });
  }

  private static Grid gridOf(Area samples, Grid grid) throws Refusal {
    if (samples.columns() < 2 || samples.rows() < 2) {
      throw new Refusal(
          Refusal.Kind.UNSUITABLE,
          "the box holds fewer than 2 x 2 samples of the region, which runs from (%s, %s) to (%s, %s)"
              .formatted(
                  grid.x(grid.firstI()),
                  grid.y(grid.firstJ()),
                  grid.x(grid.lastI()),
                  grid.y(grid.lastJ())));
    }
    return new Tiling(grid).box(samples);
  }

  /** Applies all that the world lacks as one revision, or does nothing if it is current. */
  public synchronized Outcome catchUp(Session session, boolean force, Progress progress)
      throws SQLException, IOException {
    RegionTable regions = new RegionTable(session, region);
    Outcome outcome = session.reading(() -> new Round(regions, force, progress).run());
    lastSession = session;
    return outcome;
  }

  /** One transaction. */
  private final class Round {
    private final RegionTable regions;
    private final boolean force;
    private final Progress progress;
    private final Header header;
    private final Tiling tiling;
    private final boolean whole;
    private long newDigest;
    private long patches;

    Round(RegionTable regions, boolean force, Progress progress) throws SQLException, IOException {
      this.regions = regions;
      this.force = force;
      this.progress = progress;
      this.header = regions.read();
      this.tiling = new Tiling(header.grid());
      this.whole = world.grid().equals(header.grid());
    }

    Outcome run() throws SQLException, IOException {
      if (!tiling.holds(world.grid())) {
        throw new Refusal(
            Refusal.Kind.CONFLICT,
            "region '%s' has another grid than this world: pull it into a new one"
                .formatted(region));
      }
      try (Snapshot now = world.snapshot()) {
        Mark mark = unspoiltMark(now);
        if (mark != null && mark.matches(header)) {
          return new Outcome(false, header.version(), now.revision(), 0, List.of());
        }
      }
      long revision = Edits.edit(world, this::apply);
      known = new Cursor(world.identity(), revision);
      digest = newDigest;
      return new Outcome(true, header.version(), revision, patches, List.of());
    }

    private void apply(Edit edit) throws SQLException, IOException {
      // Somebody may have edited the world while this edit waited for its turn.
      try (Snapshot now = world.snapshot()) {
        Mark mark = unspoiltMark(now);
        Download download = new Download(regions, header, edit, digest, progress);
        if (mark == null || !mayBuildOn(mark) || !download.copyAfter(mark.version())) {
          download.copyAll(tiling.written(now));
        }
        download.finish(now.revision() + 1);
        newDigest = download.digest();
        patches = download.changedPatches();
      }
    }

    /**
     * A restored database can reach a later version by other pushes. The digest shows that for a
     * whole world; a box trusts versions only while its connection lasts.
     */
    @SuppressWarnings("ReferenceEquality")
    private boolean mayBuildOn(Mark mark) {
      return mark.version() < header.version()
          && (whole
              || (regions.session() == lastSession
                  && mark.source().equals(header.source().world())));
    }

    /**
     * The world's mark if its terrain is as pulled, or else null if it may be overwritten. Brings
     * {@link #digest} up to date.
     */
    private @Nullable Mark unspoiltMark(Snapshot now) throws Refusal {
      Changes changes = now.changedSince(known);
      if (!changes.patches().isEmpty()) {
        digest = tiling.digest(now, progress);
      }
      known = changes.cursor();
      Mark mark = Mark.in(now, region);
      if (mark != null && mark.ownDigest() == digest) {
        return mark;
      }
      boolean nothingToLose =
          (whole && digest == header.digest()) || (mark == null && now.storedPages() == 0);
      if (force || nothingToLose) {
        return null;
      }
      throw new Refusal(
          Refusal.Kind.CONFLICT,
          "this world %s region '%s'; a forced follow overwrites its terrain"
              .formatted(
                  mark == null ? "was not pulled from" : "has been edited since it was pulled from",
                  region));
    }
  }
}
