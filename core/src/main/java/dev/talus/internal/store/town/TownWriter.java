package dev.talus.internal.store.town;

import dev.talus.Box;
import dev.talus.WorldException;
import dev.talus.internal.index.MeshIndex;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.Segment;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TownDraft;
import dev.talus.internal.town.TriangleMesh;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Writes a town's files, which never change. Needs the write lock. */
public final class TownWriter {
  /** A smaller mesh is indexed in about the time that it takes to open another file. */
  private static final int INDEXED_TRIANGLES = 256;

  private final Folder folder;
  private final TownGarbage garbage;

  public TownWriter(Folder folder, WorldLocks locks) {
    this.folder = folder;
    garbage = new TownGarbage(folder, locks);
  }

  public TownGarbage garbage() {
    return garbage;
  }

  static boolean deservesIndex(TriangleMesh mesh) {
    return mesh.triangleCount() >= INDEXED_TRIANGLES;
  }

  /** Makes an edit's town durable, before any record names it: its new meshes, and one table. */
  public TownName write(TownDraft draft, TownReader.Lazy base) {
    Town changed = draft.result();
    // Indexing a table of format 1 reads all its meshes, so it must not outlive any of them.
    Town town = isOfFormatOne(base.town()) ? changed.mergedFrom(0, draft.revision()) : changed;
    int kept = town.segments().size() - 1;
    TownName name = writeTable(town, base.files().subList(0, kept), false);
    garbage.prepare(
        name,
        base.files().subList(kept, base.files().size()),
        draft
            .meshesTouched()
            .filter(mesh -> town.inUse(mesh).isEmpty())
            .map(mesh -> ((StoredMesh) mesh).entry())
            .toList());
    return name;
  }

  private static boolean isOfFormatOne(Town town) {
    return town.segments().stream()
        .flatMap(segment -> segment.table().meshes().stream().limit(1))
        .anyMatch(mesh -> ((StoredMesh) mesh).entry().isOfFormatOne());
  }

  /** Writes another world's town as one table, with all its meshes. */
  public TownName writeCopy(TownReader.Lazy source) {
    return source.name.equals(TownName.NONE)
        ? TownName.NONE
        : writeTable(source.town().mergedFrom(0, source.name.revision()), List.of(), true);
  }

  private TownName writeTable(Town town, List<TownName> older, boolean copy) {
    PlacementTable table = town.segments().getLast().table();
    List<TownFile.MeshEntry> meshes = new ArrayList<>();
    for (int row = 0; row < table.rows(); row++) {
      if (table.meshNumber(row) == meshes.size()) {
        meshes.add(
            !copy && table.mesh(row) instanceof StoredMesh stored
                ? completeEntry(stored, scale(table, row))
                : writeMesh(table.mesh(row).load(), scale(table, row), table.revision()));
      }
    }
    byte[] bytes = TownFile.encode(table, town.nextId(), older, meshes);
    writeWhole(FileNames.town(table.revision()), out -> out.write(0, bytes));
    folder.fsync();
    return new TownName(TownFile.storedChecksum(bytes), table.revision());
  }

  /**
   * A mesh's face grids are stored for the scale of its first placement, which most others share.
   */
  private static double scale(PlacementTable table, int row) {
    return table.poses().isUpright(row) ? table.poses().scale(row) : 1;
  }

  /** Gives a mesh of format 1 its boxes and its index. */
  private TownFile.MeshEntry completeEntry(StoredMesh mesh, double scale) {
    return mesh.entry().isOfFormatOne() ? indexed(mesh.load(), scale, 0) : mesh.entry();
  }

  private TownFile.MeshEntry writeMesh(TriangleMesh mesh, double scale, long revision) {
    String name = FileNames.mesh(mesh.hash());
    // A file that is still there may be read by a snapshot of any age.
    long since = folder.attributes(name) == null ? revision : 0;
    garbage.keep(mesh.hash());
    writeWhole(name, out -> out.write(0, mesh.encode()));
    return indexed(mesh, scale, since);
  }

  private TownFile.MeshEntry indexed(TriangleMesh mesh, double scale, long since) {
    return new TownFile.MeshEntry(
        mesh.hash(), since, deservesIndex(mesh) ? writeIndex(mesh, scale) : List.of(mesh.bounds()));
  }

  private List<Box> writeIndex(TriangleMesh mesh, double scale) {
    MeshIndex index = MeshIndex.toStore(mesh);
    writeWhole(
        FileNames.meshIndex(mesh.hash()),
        out -> MeshIndexFile.write(out, mesh.hash(), index, scale));
    return index.bounds();
  }

  /**
   * Writes the indexes that a town's meshes lack, as all do in format 1, or that are damaged. It
   * can be cut off and repeated.
   */
  public void restoreIndexes(TownReader.Lazy source) {
    Set<MeshSource> seen = new HashSet<>();
    for (Segment segment : source.town().segments()) {
      PlacementTable table = segment.table();
      for (int row = 0; row < table.rows(); row++) {
        if (!segment.isStale(row)
            && seen.add(table.mesh(row))
            && !hasWholeIndex((StoredMesh) table.mesh(row))
            && deservesIndex(table.mesh(row).load())) {
          var _ = writeIndex(table.mesh(row).load(), scale(table, row));
        }
      }
    }
  }

  private static boolean hasWholeIndex(StoredMesh mesh) {
    try {
      return mesh.verifyIndex();
    } catch (WorldException e) {
      if (e.reason() != WorldException.Reason.DAMAGED) {
        throw e;
      }
      return false;
    }
  }

  /** By renaming, because an older snapshot may be reading a mesh of the same name. */
  private void writeWhole(String name, Consumer<OutputFile> content) {
    folder.delete(FileNames.PARTIAL);
    try (OutputFile out = folder.write(FileNames.PARTIAL)) {
      folder.shareLikeControl(FileNames.PARTIAL);
      content.accept(out);
      out.fsync();
    }
    folder.rename(FileNames.PARTIAL, name);
  }
}
