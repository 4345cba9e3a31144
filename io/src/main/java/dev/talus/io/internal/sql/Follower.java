package dev.talus.io.internal.sql;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Edit;
import dev.talus.Grid;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Makes a world from a region, and brings one open world up to date with it. */
public final class Follower {
  private final World world;
  private final String region;

  /** The world's digest at one revision, so that it is read whole only when others edit it. */
  private Cursor known = Cursor.NONE;

  private long digest;
  private final LocalTown localTown = new LocalTown();
  private @Nullable Session lastSession;

  public Follower(World world, String region) {
    this.world = world;
    this.region = region;
  }

  public World world() {
    return world;
  }

  private record Fetched(Download terrain, TownDownload town) {}

  public static Result pull(
      Session session, String region, Path directory, Function<Grid, Area> box, Progress progress)
      throws SQLException, IOException {
    RegionTable regions = new RegionTable(session, region);
    checkVacant(directory);
    try (Spool rows = new Spool()) {
      Fetched fetched =
          session.reading(
              () -> {
                RegionHeader header = regions.read();
                Grid grid = gridOf(box.apply(header.grid()), header.grid());
                Download all = new Download(header, grid, rows, progress);
                all.fetchAll(regions);
                TownDownload town =
                    new TownDownload(
                        regions, header, grid, new LocalTown(), TownMark.NONE, progress);
                town.fetchAll();
                return new Fetched(all, town);
              });
      Download download = fetched.terrain();
      TownDownload town = fetched.town();
      RegionHeader header = download.header();
      World.create(
              directory,
              download.grid(),
              edit -> {
                download.apply(edit, null, 0);
                town.apply(edit);
                new PropertyMerge(new TreeMap<>(), header.properties(), Map.of(), false)
                    .apply(edit, region, download, town.mark(), 1);
              })
          .close();
      return new Result(
          true,
          header.version(),
          1,
          download.changedPatches(),
          town.changedPlacements(),
          List.of());
    }
  }

  /** Fails before a long download, and as creating the world afterwards would. */
  private static void checkVacant(Path directory) throws IOException {
    if (Files.isDirectory(directory) && !PathUtils.isEmptyDirectory(directory)) {
      try {
        // What a killed creation has left does not count, and only the store can tell that.
        World.create(
                directory,
                Grid.of(2, 2),
                _ -> {
                  throw new CancellationException();
                })
            .close();
      } catch (CancellationException _) {
        // The directory will do.
      }
    }
  }

  private static Grid gridOf(Area samples, Grid grid) throws SqlRefusal {
    if (samples.columns() < 2 || samples.rows() < 2) {
      throw new SqlRefusal(
          Reason.UNSUITABLE,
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
  public synchronized Result catchUp(Session session, boolean force, Progress progress)
      throws SQLException, IOException {
    RegionTable regions = new RegionTable(session, region);
    while (true) {
      try (Spool rows = new Spool()) {
        Round round =
            session.reading(
                () -> {
                  RegionHeader header = regions.read();
                  try (Snapshot now = world.snapshot()) {
                    return new Round(regions, header, now, rows, force, progress).fetch(now);
                  }
                });
        Result result = round.apply();
        lastSession = session;
        return result;
      } catch (Overtaken _) {
        // What was fetched was meant for the world as it was then.
      }
    }
  }

  /** Somebody changed the world while its rows were being fetched. */
  private static final class Overtaken extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** One transaction that only reads, and then one edit that uses no network. */
  private final class Round {
    private final RegionTable regions;
    private final boolean force;
    private final Progress progress;
    private final RegionHeader header;
    private final Tiling tiling;
    private final boolean whole;
    private final Download download;
    private final TownMark heldTown;
    private final TownDownload town;
    private final List<String> notes = new ArrayList<>();

    /** What the download builds on. */
    private @Nullable PullRecord start;

    private boolean current;

    Round(
        RegionTable regions,
        RegionHeader header,
        Snapshot now,
        Spool rows,
        boolean force,
        Progress progress) {
      this.regions = regions;
      this.force = force;
      this.progress = progress;
      this.header = header;
      this.tiling = new Tiling(header.grid());
      this.whole = world.grid().equals(header.grid());
      this.download = new Download(header, world.grid(), rows, progress);
      this.heldTown = PullRecord.townIn(now, region);
      localTown.update(now);
      this.town = new TownDownload(regions, header, world.grid(), localTown, heldTown, progress);
    }

    Round fetch(Snapshot now) throws SQLException, IOException {
      if (!tiling.holds(world.grid())) {
        throw new SqlRefusal(
            Reason.CONFLICT,
            "region '%s' has another grid than this world: pull it into a new one"
                .formatted(region));
      }
      PullRecord pulled = recordIfUnedited(now);
      start = pulled;
      if (pulled != null && pulled.matches(header)) {
        current = PropertyMerge.of(now, region, header, force).isSettled(pulled);
      } else if (pulled == null
          || !mayBuildOn(pulled)
          || !download.fetchAfter(regions, pulled, now)) {
        download.fetchAll(regions);
      }
      town.fetchFor(
          now, pulled != null && mayBuildOn(pulled) && heldTown.version() == pulled.version());
      current &= town.isSettled();
      notes.addAll(town.notes());
      return this;
    }

    Result apply() throws IOException {
      if (current) {
        return new Result(false, header.version(), known.revision(), 0, 0, notes);
      }
      long revision = world.edit(this::write);
      known = new Cursor(world.identity(), revision);
      digest = download.digest();
      return new Result(
          true,
          header.version(),
          revision,
          download.changedPatches(),
          town.changedPlacements(),
          notes);
    }

    private void write(Edit edit) throws IOException {
      try (Snapshot now = world.snapshot()) {
        if (!Objects.equals(recordIfUnedited(now), start)
            || !PullRecord.townIn(now, region).equals(heldTown)
            || town.isOvertaken(now)) {
          throw new Overtaken();
        }
        PropertyMerge properties = PropertyMerge.of(now, region, header, force);
        download.apply(edit, now, digest);
        town.apply(edit);
        properties.apply(edit, region, download, town.mark(), now.revision() + 1);
        notes.addAll(properties.notes());
      }
    }

    /**
     * A restored database can reach a later version by other pushes. The digest shows that for a
     * whole world; a box trusts versions only while its connection lasts.
     */
    @SuppressWarnings("ReferenceEquality")
    private boolean mayBuildOn(PullRecord mark) {
      return mark.version() < header.version()
          && (whole
              || (regions.session() == lastSession
                  && mark.source().equals(header.source().world())));
    }

    /**
     * The world's record if its terrain is as pulled, or else null if it may be overwritten. Brings
     * {@link #digest} up to date.
     */
    private @Nullable PullRecord recordIfUnedited(Snapshot now) throws SqlRefusal {
      Changes changes = now.changedSince(known);
      if (!changes.patches().isEmpty()) {
        digest = tiling.digest(now, progress);
      }
      known = changes.cursor();
      PullRecord mark = PullRecord.in(now, region);
      if (mark != null && mark.ownDigest() == digest) {
        return mark;
      }
      boolean nothingToLose =
          (whole && digest == header.digest()) || (mark == null && now.storedPages() == 0);
      if (force || nothingToLose) {
        return null;
      }
      throw new SqlRefusal(
          Reason.CONFLICT,
          "this world %s region '%s'; %s overwrites its terrain"
              .formatted(
                  mark == null ? "was not pulled from" : "has been edited since it was pulled from",
                  region,
                  Hint.of(Setting.FORCE, true)));
    }
  }
}
