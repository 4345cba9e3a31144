package dev.talus.io.internal.sql;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Encoding;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.Setting;
import dev.talus.io.SqlRegion.Result;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import dev.talus.io.internal.sql.town.TownSummary;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One transaction of a {@link Pusher}, under the region's lock.
 *
 * <p>The stored cursor tells which patches and placements to look at, but a copy of a world's files
 * may reach the same revision by other edits. So a push checks that the world's edits since that
 * cursor explain every difference from the region. It skips that if the region is as the pusher's
 * last push left it: files are not restored under an open world.
 */
final class Push {
  record Pushed(RegionHeader header, Result outcome) {}

  private final RegionTable regions;
  private final String region;
  private final Snapshot now;
  private final long version;
  private final boolean force;
  private final Progress progress;
  private final List<String> notes = new ArrayList<>();

  /** What the pusher's last push left. */
  private final @Nullable RegionHeader last;

  /** Null if the region is new, or a forced push must replace it. */
  private final @Nullable RegionHeader old;

  private final Upload upload;
  private final TownUpload town;

  /** Whether the region's town was deleted, so that all the world's must be written. */
  private boolean newTown;

  /** The version is the region's, or 0 if it is new. */
  Push(
      RegionTable regions,
      long version,
      Snapshot now,
      @Nullable RegionHeader last,
      boolean force,
      Progress progress)
      throws SQLException, IOException {
    this.regions = regions;
    this.region = regions.region();
    this.now = now;
    this.version = version;
    this.last = last;
    this.force = force;
    this.progress = progress;
    this.old = version == 0 ? null : headerToBuildOn();
    this.upload = new Upload(regions, now, version + 1, progress);
    TownSummary stored = old == null ? TownSummary.EMPTY : old.townOrEmpty();
    this.town = new TownUpload(regions, stored, now, version + 1, progress);
  }

  /** Whether the region has a town that this push builds on. */
  boolean continuesTown() {
    return old != null && old.town() != null;
  }

  /** Gives the region a town, in place of any rows that an earlier region of its id has left. */
  void startTown() throws SQLException, IOException {
    regions.deleteTown();
    newTown = true;
  }

  void note(String note) {
    notes.add(note);
  }

  Pushed run() throws SQLException, IOException {
    SortedMap<String, String> properties = properties();
    long digest = old == null ? upload.replaceAll() : update(old);
    if (newTown) {
      town.compareAll();
    }
    long patches = upload.finish();
    long placements = town.finish();
    TownSummary summary = newTown || continuesTown() ? town.summary() : null;
    boolean townChanged = newTown || (old != null && !Objects.equals(summary, old.town()));
    Cursor source = SourceId.of(now);
    boolean changed =
        old == null
            || townChanged
            || patches + placements > 0
            || digest != old.digest()
            || !properties.equals(old.properties())
            || !source.world().equals(old.source().world());
    RegionHeader header =
        new RegionHeader(
            changed ? version + 1 : version, source, digest, now.grid(), properties, summary);
    if (changed && continuesTown()) {
      regions.placements().expireRemovals(header.version());
    }
    if (townChanged) {
      regions.writeTown(town.summary());
    }
    if (!header.equals(old)) {
      regions.write(header);
    }
    return new Pushed(
        header, new Result(changed, header.version(), now.revision(), patches, placements, notes));
  }

  private SortedMap<String, String> properties() throws SqlRefusal {
    SortedMap<String, String> properties = PullRecord.otherProperties(now);
    if (Encoding.of(properties).length > PullRecord.MAX_OTHER_BYTES) {
      throw new SqlRefusal(
          Reason.UNSUITABLE,
          "a region's properties may take " + PullRecord.MAX_OTHER_BYTES + " bytes in all");
    }
    return properties;
  }

  private @Nullable RegionHeader headerToBuildOn() throws SQLException, IOException {
    RegionHeader stored;
    try {
      stored = regions.read();
      if (force) {
        regions.readList(new Tiling(stored.grid()));
      }
    } catch (SqlRefusal e) {
      if (force && e.reason() == Reason.DAMAGED) {
        return null;
      }
      throw e;
    }
    if (stored.grid().equals(now.grid())) {
      return stored;
    }
    if (PullRecord.in(now, region) != null && new Tiling(stored.grid()).holds(now.grid())) {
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

  /** Returns the terrain's new digest. */
  private long update(RegionHeader old) throws SQLException, IOException {
    if (force) {
      if (continuesTown()) {
        town.compareAll();
      }
      return upload.compareAll().after();
    }
    PullRecord pulled = PullRecord.in(now, region);
    if (pulled != null && pulled.matches(old)) {
      takeOverTown(old, pulled.town());
      return takeOver(old, pulled);
    }
    if (!SourceId.isSameWorld(old.source(), now)) {
      throw conflict(
          pulled == null
              ? "comes from another world, " + old.source().world()
              : "has moved on to version %s since this world pulled version %s"
                  .formatted(old.version(), pulled.version()));
    }
    return carryOn(old);
  }

  /** The world was pulled from this very version, so whatever differs is its own edit. */
  private long takeOver(RegionHeader old, PullRecord pulled) throws SQLException, IOException {
    Tiling tiling = new Tiling(now.grid());
    Changes changes = now.changedSince(new Cursor(now.cursor().world(), pulled.revision()));
    Upload.Sums sums = upload.compare(tiling.touchedBy(changes, now.grid()));
    long digest = old.digest() - sums.before() + sums.after();
    return sums.sound() && digest == tiling.digest(now, progress) ? digest : mend().after();
  }

  /** A world with a town of its own has followed only the terrain to this version. */
  private void takeOverTown(RegionHeader old, TownMark held) throws SQLException, IOException {
    if (continuesTown()
        && (town.compareAll().overwritten() > 0 || town.hasRevivedAnId())
        && held.digest() != old.townOrEmpty().digest()) {
      throw conflict("has a town that this world has not followed, since it has one of its own");
    }
  }

  /** Pushes the edits since the stored cursor. A refusal rolls back the rows already written. */
  private long carryOn(RegionHeader old) throws SQLException, IOException {
    Tiling tiling = new Tiling(now.grid());
    Changes changes = now.changedSince(new Cursor(now.cursor().world(), old.source().revision()));
    boolean behind = changes.startsAfresh();
    boolean mayOverwrite =
        old.equals(last) || SourceId.isAncestor(old.source(), now) || holdsLastPush(old);
    if ((behind || !mayOverwrite || !changes.propertiesChanged())
        && !PullRecord.otherProperties(now).equals(old.properties())) {
      throw diverged(old);
    }
    if (continuesTown()) {
      carryOnTown(old, changes, mayOverwrite);
    }
    PatchSet edited = behind ? new PatchSet() : tiling.touchedBy(changes, now.grid());
    Upload.Sums sums = upload.compare(edited);
    if (sums.overwritten() > 0 && !mayOverwrite) {
      throw diverged(old);
    }
    long digest = old.digest() - sums.before() + sums.after();
    if (!sums.sound()) {
      Upload.Sums rest = mend();
      if (rest.overwritten() > 0 && !old.equals(last)) {
        throw diverged(old);
      }
      return rest.after();
    }
    if (!old.equals(last) && digest != tiling.digest(now, progress)) {
      throw diverged(old);
    }
    return digest;
  }

  private void carryOnTown(RegionHeader old, Changes changes, boolean mayOverwrite)
      throws SQLException, IOException {
    boolean checked = old.equals(last);
    boolean ownHistory = checked || SourceId.isAncestor(old.source(), now);
    if (ownHistory && town.mayLackRemovals(changes)) {
      town.compareAll();
      return;
    }
    TownUpload.Pass pass =
        changes.startsAfresh() ? new TownUpload.Pass(true, 0) : town.compare(changes);
    if (pass.overwritten() > 0 && !mayOverwrite) {
      throw diverged(old);
    }
    if (!pass.sound()) {
      notes.add("some rows of the town were damaged or missing, so all were compared and mended");
      if (town.compareAll().overwritten() > 0 && !checked) {
        throw diverged(old);
      }
    } else if (!checked && town.summary().digest() != town.digestOfWorld()) {
      throw diverged(old);
    }
  }

  /**
   * A copy that was taken in format 1 has no record of its original. Its edits may hide the pushed
   * ones in the very same rows, so it needs other proof that it was taken after the last push: a
   * patch or a placement of that push that it has not edited since.
   */
  private boolean holdsLastPush(RegionHeader old) throws SQLException, IOException {
    long revision = old.source().revision();
    return new Tiling(now.grid()).anyLastChangedBy(revision, regions.patches().writtenLast(), now)
        || (continuesTown() && town.anyLastChangedBy(revision));
  }

  private Upload.Sums mend() throws SQLException, IOException {
    notes.add("some rows were damaged or missing, so all were compared and mended");
    return upload.compareAll();
  }

  private SqlRefusal diverged(RegionHeader old) {
    return conflict(
        "holds changes that this world lacks: revision %s of another copy of it was pushed, and this copy is at revision %s"
            .formatted(old.source().revision(), now.revision()));
  }

  private SqlRefusal conflict(String what) {
    return new SqlRefusal(
        Reason.CONFLICT,
        "region '%s' %s; %s replaces it".formatted(region, what, Hint.of(Setting.FORCE, true)));
  }
}
