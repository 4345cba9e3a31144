package dev.talus.internal.store.town;

import dev.talus.Box;
import dev.talus.WorldException;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.TriangleMesh;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mesh in a world's folder, read when a query comes to it. That needs the pin of a revision that
 * has it.
 */
final class StoredMesh extends MeshSource {
  private final TownReader reader;
  private final TownFile.MeshEntry entry;
  private volatile SoftReference<@Nullable TriangleMesh> loaded = new SoftReference<>(null);

  StoredMesh(TownReader reader, TownFile.MeshEntry entry) {
    this.reader = reader;
    this.entry = entry;
  }

  TownFile.MeshEntry entry() {
    return entry;
  }

  @Override
  public String hash() {
    return entry.hash();
  }

  @Override
  public synchronized TriangleMesh load() {
    TriangleMesh mesh = loaded.get();
    if (mesh == null) {
      String name = FileNames.mesh(hash());
      mesh = TriangleMesh.decode(reader.readPinned(name, entry.since()), hash());
      if (mesh == null) {
        throw Failures.damaged(reader.folder.path(name), "it fails its checksum");
      }
      loaded = new SoftReference<>(mesh);
    }
    return mesh;
  }

  @Override
  public List<Box> partBounds() {
    List<Box> parts = entry.parts().isEmpty() ? fromIndex(file -> file.parts) : entry.parts();
    return parts == null ? List.of() : parts;
  }

  @Override
  public byte @Nullable [] indexSection(int section) {
    return fromIndex(file -> section < file.sections ? file.section(section) : null);
  }

  /** The index only saves time, so without a whole one the caller builds it from the triangles. */
  private <T> @Nullable T fromIndex(Function<MeshIndexFile, @Nullable T> reading) {
    try (Folder folder = reader.folder.retain()) {
      return isIndexed(folder) ? reading.apply(new MeshIndexFile(folder, hash())) : null;
    } catch (WorldException e) {
      if (e.reason() != WorldException.Reason.DAMAGED) {
        throw e;
      }
      return null;
    }
  }

  /** A mesh of one part is read at once, which tells whether it is too small for an index. */
  private boolean isIndexed(Folder folder) {
    return (entry.parts().size() != 1 || TownWriter.deservesIndex(load()))
        && folder.attributes(FileNames.meshIndex(hash())) != null;
  }

  /** Compares its files with their checksums. */
  void verify() {
    var _ = load();
    var _ = verifyIndex();
  }

  /** Says whether it has an index that this version reads, and throws if that is damaged. */
  boolean verifyIndex() {
    if (reader.folder.attributes(FileNames.meshIndex(hash())) == null) {
      return false;
    }
    return new MeshIndexFile(reader.folder, hash()).verify().sections > 0;
  }
}
