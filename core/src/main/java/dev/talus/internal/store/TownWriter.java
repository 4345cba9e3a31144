package dev.talus.internal.store;

import dev.talus.internal.town.Town;
import dev.talus.internal.town.TriangleMesh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;

/**
 * Writes a town's files, which never change, and deletes those that no revision can read. Needs the
 * turn.
 */
final class TownWriter {
  private final Disk disk;
  private final WorldFiles files;
  private final WorldLocks locks;
  private TownName seen = TownName.NONE;
  private boolean mayHaveOldTowns;
  private boolean mayHaveOldMeshes;

  TownWriter(Disk disk, WorldFiles files, WorldLocks locks) {
    this.disk = disk;
    this.files = files;
    this.locks = locks;
  }

  /** Makes a town durable, before any record names it. */
  TownName write(long revision, Town town, Town before) throws IOException {
    Set<TriangleMesh> stored = before.meshes();
    for (TriangleMesh mesh : town.meshes()) {
      if (!stored.contains(mesh)) {
        writeWhole(files.mesh(mesh.hash()), mesh.encode());
      }
    }
    byte[] bytes = TownFile.encode(town);
    writeWhole(files.town(revision), bytes);
    disk.forceDirectory(files.directory());
    mayHaveOldTowns = true;
    seen = new TownName(TownFile.storedChecksum(bytes), revision);
    return seen;
  }

  /** By renaming, because an older snapshot may be reading a mesh of the same name. */
  private void writeWhole(Path file, byte[] bytes) throws IOException {
    Files.deleteIfExists(files.partial());
    try (Disk.Output out = disk.open(files.partial())) {
      files.shareLikeControl(files.partial());
      out.write(0, bytes);
      out.force();
    }
    Files.move(files.partial(), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Another process may have changed the town, and ended before the old one was unpinned. */
  void startTurn(TownName committed) {
    if (!committed.equals(seen)) {
      seen = committed;
      mayHaveOldTowns = true;
      mayHaveOldMeshes = true;
    }
  }

  /** Removes what an edit wrote and did not commit, which would otherwise pass for a later town. */
  void recover(TownName committed) throws IOException {
    Files.deleteIfExists(files.partial());
    for (Path file : files.towns().tailMap(committed.revision(), false).values()) {
      Files.delete(file);
    }
    mayHaveOldTowns = true;
    mayHaveOldMeshes = true;
  }

  /** A town's file serves the revisions from its own up to the next file's. */
  void deleteUnpinned() throws IOException {
    if (!mayHaveOldTowns && !mayHaveOldMeshes) {
      return;
    }
    NavigableMap<Long, Path> towns = files.towns();
    for (long revision : Set.copyOf(towns.keySet())) {
      Long next = towns.higherKey(revision);
      if (next != null && locks.isUnpinned(revision, next)) {
        Files.delete(towns.remove(revision));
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

  private void deleteMeshesNotIn(Map<Long, Path> towns) throws IOException {
    Set<Path> used = new HashSet<>();
    for (Path town : towns.values()) {
      new TownFile(Files.readAllBytes(town), town)
          .meshes()
          .forEach(hash -> used.add(files.mesh(hash)));
    }
    for (Path file : files.list()) {
      if (WorldFiles.isMesh(file) && !used.contains(file)) {
        Files.delete(file);
      }
    }
  }
}
