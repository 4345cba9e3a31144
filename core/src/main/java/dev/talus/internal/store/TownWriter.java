package dev.talus.internal.store;

import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TriangleMesh;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;

/**
 * Writes a town's files, which never change, and deletes those that no revision can read. Needs the
 * write lock.
 */
final class TownWriter {
  private final Folder folder;
  private final WorldLocks locks;
  private TownName seen = TownName.NONE;
  private boolean mayHaveOldTowns;
  private boolean mayHaveOldMeshes;

  TownWriter(Folder folder, WorldLocks locks) {
    this.folder = folder;
    this.locks = locks;
  }

  /** Makes a town durable, before any record names it. */
  TownName write(long revision, Town town, Town before) {
    Set<TriangleMesh> stored = before.meshes();
    for (TriangleMesh mesh : town.meshes()) {
      if (!stored.contains(mesh)) {
        writeWhole(FileNames.mesh(mesh.hash()), mesh.encode());
      }
    }
    byte[] bytes = TownFile.encode(town);
    writeWhole(FileNames.town(revision), bytes);
    folder.fsync();
    mayHaveOldTowns = true;
    seen = new TownName(TownFile.storedChecksum(bytes), revision);
    return seen;
  }

  /** By renaming, because an older snapshot may be reading a mesh of the same name. */
  private void writeWhole(String name, byte[] bytes) {
    folder.delete(FileNames.PARTIAL);
    try (OutputFile out = folder.write(FileNames.PARTIAL)) {
      folder.shareLikeControl(FileNames.PARTIAL);
      out.write(0, bytes);
      out.fsync();
    }
    folder.rename(FileNames.PARTIAL, name);
  }

  /** Another process may have changed the town, and ended before the old one was unpinned. */
  void startEdit(TownName committed) {
    if (!committed.equals(seen)) {
      seen = committed;
      mayHaveOldTowns = true;
      mayHaveOldMeshes = true;
    }
  }

  /** Removes what an edit wrote and did not commit, which would otherwise pass for a later town. */
  void recover(TownName committed) {
    folder.delete(FileNames.PARTIAL);
    for (long revision :
        FileNames.townRevisions(folder.list()).tailSet(committed.revision(), false)) {
      folder.delete(FileNames.town(revision));
    }
    mayHaveOldTowns = true;
    mayHaveOldMeshes = true;
  }

  /** A town's file serves the revisions from its own up to the next file's. */
  void deleteUnpinned() {
    if (!mayHaveOldTowns && !mayHaveOldMeshes) {
      return;
    }
    NavigableSet<Long> towns = FileNames.townRevisions(folder.list());
    for (long revision : Set.copyOf(towns)) {
      Long next = towns.higher(revision);
      if (next != null && locks.isUnpinned(revision, next)) {
        folder.delete(FileNames.town(revision));
        towns.remove(revision);
        mayHaveOldMeshes = true;
      }
    }
    mayHaveOldTowns = towns.size() > 1;
    // Whoever deleted the last old town may have been killed before its meshes.
    if (mayHaveOldMeshes || !mayHaveOldTowns) {
      deleteMeshesNotIn(towns);
      mayHaveOldMeshes = false;
    }
  }

  private void deleteMeshesNotIn(Set<Long> towns) {
    Set<String> used = new HashSet<>();
    for (long revision : towns) {
      String name = FileNames.town(revision);
      new TownFile(folder.read(name), folder.path(name))
          .meshes()
          .forEach(hash -> used.add(FileNames.mesh(hash)));
    }
    for (String name : folder.list()) {
      if (FileNames.isMesh(name) && !used.contains(name)) {
        folder.delete(name);
      }
    }
  }
}
