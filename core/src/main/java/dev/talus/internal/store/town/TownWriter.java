package dev.talus.internal.store.town;

import dev.talus.Box;
import dev.talus.WorldException;
import dev.talus.internal.index.MeshIndex;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.Segment;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TownDraft;
import dev.talus.internal.town.TriangleMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a town's files, which never change. Needs the write lock. */
public final class TownWriter {
  /** A smaller mesh is indexed in about the time that it takes to open another file. */
  private static final int INDEXED_TRIANGLES = 256;

  private final Folder folder;
  private final TownGarbage garbage;

  public TownWriter(Folder folder, Retention retention) {
    this.folder = folder;
    garbage = new TownGarbage(folder, retention);
  }

  public TownGarbage garbage() {
    return garbage;
  }

  static boolean deservesIndex(TriangleMesh mesh) {
    return mesh.triangleCount() >= INDEXED_TRIANGLES;
  }

  /**
   * Writes an edit's town before any record names it: its new meshes, and one table.
   *
   * @param durable false leaves the fsyncs to a later flush, which finds the {@link RecentFiles}
   */
  public TownName write(TownDraft draft, TownReader.Lazy base, boolean durable) {
    Town changed = draft.result();
    // Indexing a table of format 1 reads all its meshes, so it must not outlive any of them.
    Town town = isOfFormatOne(base.town()) ? changed.mergedFrom(0, draft.revision()) : changed;
    int kept = town.segments().size() - 1;
    TownName name = writeTable(town, base.files().subList(0, kept), false, durable);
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
        : writeTable(source.town().mergedFrom(0, source.name.revision()), List.of(), true, true);
  }

  private TownName writeTable(Town town, List<TownName> older, boolean copy, boolean durable) {
    PlacementTable table = town.segments().getLast().table();
    List<TownFile.MeshEntry> meshes = new ArrayList<>();
    for (int row = 0; row < table.rows(); row++) {
      if (table.meshNumber(row) == meshes.size()) {
        meshes.add(
            !copy && table.mesh(row) instanceof StoredMesh stored
                ? completeEntry(stored, scale(table, row))
                : writeMesh(table.mesh(row).load(), scale(table, row), table.revision(), durable));
      }
    }
    byte[] bytes = TownFile.encode(table, town.nextId(), older, meshes);
    writeWhole(FileNames.town(table.revision()), durable, out -> out.write(0, bytes));
    if (durable) {
      folder.fsync();
    }
    return new TownName(TownFile.storedChecksum(bytes), table.revision());
  }

  /**
   * A mesh's face grids are stored for the scale of its first placement, which most others share.
   */
  private static double scale(PlacementTable table, int row) {
    return table.poses().isUpright(row) ? table.poses().scale(row) : 1;
  }

  /** Gives a mesh of format 1 its boxes, from the index that the migration has written. */
  private TownFile.MeshEntry completeEntry(StoredMesh stored, double scale) {
    if (!stored.entry().isOfFormatOne()) {
      return stored.entry();
    }
    TriangleMesh mesh = stored.load();
    List<Box> parts = partsIfWhole(mesh, mesh.encode());
    return new TownFile.MeshEntry(
        mesh.hash(), 0, parts == null || parts.isEmpty() ? writeIndex(mesh, scale, true) : parts);
  }

  private TownFile.MeshEntry writeMesh(
      TriangleMesh mesh, double scale, long revision, boolean durable) {
    String name = FileNames.mesh(mesh.hash());
    // A file that is still there may be read by a snapshot of any age, and after a power cut. So
    // only a durable one may take its place.
    boolean present = folder.attributes(name) != null;
    garbage.keep(mesh.hash());
    byte[] bytes = mesh.encode();
    List<Box> parts = present && !durable ? partsIfWhole(mesh, bytes) : null;
    if (parts == null || parts.isEmpty()) {
      writeWhole(name, durable || present, out -> out.write(0, bytes));
      parts =
          deservesIndex(mesh)
              ? writeIndex(mesh, scale, durable || present)
              : List.of(mesh.bounds());
    }
    return new TownFile.MeshEntry(mesh.hash(), present ? 0 : revision, parts);
  }

  /** The boxes of a mesh's parts, or null unless its files are all there and whole. */
  private @Nullable List<Box> partsIfWhole(TriangleMesh mesh, byte[] bytes) {
    return unlessDamaged(
        () -> {
          if (!Arrays.equals(folder.input(FileNames.mesh(mesh.hash())).read(), bytes)) {
            return null;
          }
          return deservesIndex(mesh)
              ? new MeshIndexFile(folder, mesh.hash()).verify().parts
              : List.of(mesh.bounds());
        });
  }

  private List<Box> writeIndex(TriangleMesh mesh, double scale, boolean durable) {
    MeshIndex index = MeshIndex.toStore(mesh);
    writeWhole(
        FileNames.meshIndex(mesh.hash()),
        durable,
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
            && lacksIndex((StoredMesh) table.mesh(row))) {
          var _ = writeIndex(table.mesh(row).load(), scale(table, row), true);
        }
      }
    }
  }

  /** A damaged mesh gets none, so that it does not stand in the way of its own removal. */
  private static boolean lacksIndex(StoredMesh mesh) {
    return !Boolean.TRUE.equals(unlessDamaged(mesh::verifyIndex))
        && Boolean.TRUE.equals(unlessDamaged(() -> deservesIndex(mesh.load())));
  }

  private static <T> @Nullable T unlessDamaged(Supplier<@Nullable T> reading) {
    try {
      return reading.get();
    } catch (WorldException e) {
      if (e.reason() != WorldException.Reason.DAMAGED) {
        throw e;
      }
      return null;
    }
  }

  /** By renaming, because an older snapshot may be reading a mesh of the same name. */
  private void writeWhole(String name, boolean durable, Consumer<OutputFile> content) {
    folder.delete(FileNames.PARTIAL);
    try (OutputFile out = folder.write(FileNames.PARTIAL)) {
      folder.shareLikeControl(FileNames.PARTIAL);
      content.accept(out);
      if (durable) {
        out.fsync();
      }
    }
    folder.rename(FileNames.PARTIAL, name);
  }
}
