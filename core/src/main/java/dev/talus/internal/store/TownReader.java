package dev.talus.internal.store;

import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.index.TownBvh;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TriangleMesh;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and indexes towns when they are first needed, under their revision's pin. The meshes and
 * the index of the town before are reused, so a change costs its neighbourhood.
 */
final class TownReader {
  private final Folder folder;
  private volatile Map<String, TriangleMesh> lastMeshes = Map.of();
  private volatile GroundIndex lastIndex = GroundIndex.EMPTY;
  private volatile TownBvh lastBvh = TownBvh.EMPTY;

  TownReader(Folder folder) {
    this.folder = folder;
  }

  /** One town, shared by all the revisions that have it. */
  final class Lazy {
    final TownName name;
    private @Nullable Town town;
    private volatile @Nullable GroundIndex index;
    private @Nullable TownBvh bvh;

    Lazy(TownName name) {
      this.name = name;
    }

    synchronized Town town() {
      if (town == null) {
        town = name.equals(TownName.NONE) ? Town.EMPTY : read(name);
      }
      return town;
    }

    GroundIndex index() {
      GroundIndex built = index;
      return built != null ? built : buildIndex();
    }

    synchronized TownBvh bvh() {
      if (bvh == null) {
        bvh = lastBvh.with(town().placements());
        lastBvh = bvh;
      }
      return bvh;
    }

    private synchronized GroundIndex buildIndex() {
      GroundIndex built = index;
      if (built == null) {
        built = lastIndex.with(town().placements());
        lastIndex = built;
        index = built;
      }
      return built;
    }
  }

  private Town read(TownName name) {
    String fileName = FileNames.town(name.revision());
    Path path = folder.path(fileName);
    byte[] bytes = folder.read(fileName);
    TownFile file = new TownFile(bytes, path);
    if (TownFile.storedChecksum(bytes) != name.checksum()) {
      throw Failures.damaged(path, "it is not the one that was committed");
    }
    Map<String, TriangleMesh> meshes = new HashMap<>();
    for (String hash : file.meshes()) {
      TriangleMesh mesh = lastMeshes.get(hash);
      mesh = mesh != null ? mesh : TriangleMesh.decode(folder.read(FileNames.mesh(hash)), hash);
      if (mesh == null) {
        throw Failures.damaged(folder.path(FileNames.mesh(hash)), "it fails its checksum");
      }
      meshes.put(hash, mesh);
    }
    lastMeshes = meshes;
    return file.town(meshes);
  }
}
