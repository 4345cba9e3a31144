package dev.talus.internal.store;

import dev.talus.internal.town.Shape;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TownIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and indexes towns when they are first needed, under their revision's pin. The meshes and
 * the index of the town before are reused, so a change costs its neighbourhood.
 */
final class TownReader {
  private final WorldFiles files;
  private volatile Map<String, Shape> lastShapes = Map.of();
  private volatile TownIndex lastIndex = TownIndex.EMPTY;

  TownReader(WorldFiles files) {
    this.files = files;
  }

  /** One town, shared by all the revisions that have it. */
  final class Lazy {
    final TownName name;
    private @Nullable Town town;
    private volatile @Nullable TownIndex index;

    Lazy(TownName name) {
      this.name = name;
    }

    synchronized Town town() throws IOException {
      if (town == null) {
        town = name.equals(TownName.NONE) ? Town.EMPTY : read(name);
      }
      return town;
    }

    TownIndex index() throws IOException {
      TownIndex built = index;
      return built != null ? built : buildIndex();
    }

    private synchronized TownIndex buildIndex() throws IOException {
      TownIndex built = index;
      if (built == null) {
        built = lastIndex.with(town().placements());
        lastIndex = built;
        index = built;
      }
      return built;
    }
  }

  private Town read(TownName name) throws IOException {
    Path path = files.town(name.revision());
    byte[] bytes = bytesOf(path);
    TownFile file = new TownFile(bytes, path);
    if (TownFile.storedChecksum(bytes) != name.checksum()) {
      throw StoreException.damaged(path, "it is not the one that was committed");
    }
    Map<String, Shape> shapes = new HashMap<>();
    for (String hash : file.meshes()) {
      Shape shape = lastShapes.get(hash);
      shape = shape != null ? shape : Shape.decode(bytesOf(files.mesh(hash)), hash);
      if (shape == null) {
        throw StoreException.damaged(files.mesh(hash), "it fails its checksum");
      }
      shapes.put(hash, shape);
    }
    lastShapes = shapes;
    return file.town(shapes);
  }

  private static byte[] bytesOf(Path file) throws IOException {
    try {
      return Files.readAllBytes(file);
    } catch (NoSuchFileException _) {
      throw StoreException.damaged(file, "it is missing");
    }
  }
}
