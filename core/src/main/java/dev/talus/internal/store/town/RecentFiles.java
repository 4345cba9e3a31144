package dev.talus.internal.store.town;

import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.Segment;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Files of a town, among which are all that it did not have at an earlier revision. */
public final class RecentFiles {
  private final Folder folder;
  private final List<String> tables = new ArrayList<>();
  private final Set<StoredMesh> meshes = new LinkedHashSet<>();

  /** Reads the town only if it has changed after that revision. */
  public RecentFiles(Folder folder, TownReader.Lazy town, long after) {
    this.folder = folder;
    if (town.name.revision() > after) {
      for (Segment segment : town.town().segments()) {
        if (segment.table().revision() > after) {
          add(segment, after);
        }
      }
    }
  }

  private void add(Segment segment, long after) {
    PlacementTable table = segment.table();
    tables.add(FileNames.town(table.revision()));
    for (int row = 0; row < table.rows(); row++) {
      if (!segment.isStale(row) && table.history(row).changed() > after) {
        meshes.add((StoredMesh) table.mesh(row));
      }
    }
  }

  /** Throws if a mesh is damaged. The tables were checked as they were read. */
  public void check() {
    meshes.forEach(StoredMesh::verify);
  }

  public List<String> names() {
    List<String> names = new ArrayList<>(tables);
    for (StoredMesh mesh : meshes) {
      names.add(FileNames.mesh(mesh.hash()));
      if (folder.attributes(FileNames.meshIndex(mesh.hash())) != null) {
        names.add(FileNames.meshIndex(mesh.hash()));
      }
    }
    return names;
  }
}
