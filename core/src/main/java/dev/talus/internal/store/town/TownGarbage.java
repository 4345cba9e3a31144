package dev.talus.internal.store.town;

import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.town.MeshSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Deletes the tables and meshes that the newest town no longer has, once no snapshot can read them,
 * and no power cut bring them back. It remembers what its own edits left behind, so an edit neither
 * lists the folder nor reads the town. Needs the write lock.
 */
public final class TownGarbage {
  /** How many files an edit tries in vain, so that many pinned ones do not slow it. */
  private static final int TRIES = 4;

  /**
   * A table's file name or a mesh's hash, and the revisions that may read it, up to but not
   * including {@code until}.
   */
  private record Leftover(String name, boolean mesh, long since, long until) {}

  private final Folder folder;
  private final Retention retention;
  private final SequencedMap<String, Leftover> waiting = new LinkedHashMap<>();

  /** What the edit in progress will leave behind if it is committed. */
  private List<Leftover> prepared = List.of();

  private TownName seen = TownName.NONE;

  /**
   * The last revision at which another writer changed the town, and so may have used a mesh again.
   */
  private long lastForeign;

  private boolean mustSweep;
  private boolean othersSinceSweep;

  TownGarbage(Folder folder, Retention retention) {
    this.folder = folder;
    this.retention = retention;
  }

  public void startEdit(TownName committed) {
    prepared = List.of();
    if (!committed.equals(seen)) {
      seen = committed;
      lastForeign = committed.revision();
      othersSinceSweep = true;
    }
  }

  /** Whether another writer has changed the town, and may have ended before it could clear up. */
  public boolean mayHaveOthersLeftovers() {
    return othersSinceSweep;
  }

  /** Removes what an edit wrote and did not commit, which would otherwise pass for a later town. */
  public void recover(TownName committed) {
    folder.delete(FileNames.PARTIAL);
    for (long revision :
        FileNames.townRevisions(folder.list()).tailSet(committed.revision(), false)) {
      folder.delete(FileNames.town(revision));
    }
    sweepSoon();
  }

  /** Has the next collection look through the folder, for what other writers have left. */
  public void sweepSoon() {
    mustSweep = true;
  }

  void prepare(TownName town, List<TownName> tables, List<TownFile.MeshEntry> meshes) {
    seen = town;
    prepared =
        Stream.concat(
                tables.stream().map(table -> table(table.revision(), town.revision())),
                meshes.stream()
                    .map(mesh -> new Leftover(mesh.hash(), true, mesh.since(), town.revision())))
            .toList();
  }

  private static Leftover table(long revision, long until) {
    return new Leftover(FileNames.town(revision), false, revision, until);
  }

  /** A mesh is being placed again. */
  void keep(String hash) {
    waiting.remove(hash);
  }

  /**
   * Follows an edit that was committed or wrote nothing, given the town that the world then has.
   */
  public void collect(TownReader.Lazy newest) {
    List<Leftover> fresh = prepared;
    prepared = List.of();
    fresh.forEach(leftover -> waiting.put(leftover.name, leftover));
    if (mustSweep) {
      mustSweep = false;
      othersSinceSweep = false;
      sweep(newest);
      fresh = List.copyOf(waiting.values());
    }
    fresh.forEach(leftover -> tryToDelete(leftover, newest));
    for (int failures = 0; failures < Math.min(TRIES, waiting.size()); ) {
      Leftover oldest = waiting.firstEntry().getValue();
      if (!tryToDelete(oldest, newest)) {
        waiting.putLast(oldest.name, oldest);
        failures++;
      }
    }
  }

  private void sweep(TownReader.Lazy newest) {
    List<String> names = folder.list();
    long now = newest.name.revision();
    Set<Long> tables = newest.files().stream().map(TownName::revision).collect(Collectors.toSet());
    Set<String> meshes =
        newest.town().meshes().stream().map(MeshSource::hash).collect(Collectors.toSet());
    Stream.concat(
            FileNames.townRevisions(names).stream()
                .filter(revision -> !tables.contains(revision))
                .map(revision -> table(revision, now)),
            FileNames.meshHashes(names).stream()
                .filter(hash -> !meshes.contains(hash))
                .map(hash -> new Leftover(hash, true, 0, now)))
        .forEach(leftover -> waiting.putIfAbsent(leftover.name, leftover));
  }

  /** Returns false if it is still needed. */
  private boolean tryToDelete(Leftover leftover, TownReader.Lazy newest) {
    boolean doubtful = leftover.mesh && lastForeign > leftover.until;
    long until = doubtful ? lastForeign : leftover.until;
    if (leftover.since < until && !retention.isUnneeded(leftover.since, until)) {
      return false;
    }
    if (!leftover.mesh) {
      folder.delete(leftover.name);
    } else if (!doubtful || !newest.has(leftover.name)) {
      folder.delete(FileNames.meshIndex(leftover.name));
      folder.delete(FileNames.mesh(leftover.name));
    }
    waiting.remove(leftover.name);
    return true;
  }
}
