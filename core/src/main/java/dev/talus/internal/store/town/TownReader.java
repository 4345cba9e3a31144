package dev.talus.internal.store.town;

import dev.talus.internal.index.TownIndex;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.Town;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and indexes towns when they are first needed, under their revision's pin. Only the tables
 * that the town before did not have are read, so a change costs what it touches.
 */
public final class TownReader {
  final Folder folder;

  private final BooleanSupplier pinsCanBeLost;

  /** One source for each mesh, so that all tables share its index. */
  private final Map<MeshSource, WeakReference<StoredMesh>> meshes = new WeakHashMap<>();

  private volatile Loaded last = new Loaded(List.of(), Town.EMPTY);
  private volatile TownIndex lastIndex = TownIndex.EMPTY;

  /** A town, and the file of each of its tables. */
  private record Loaded(List<TownName> files, Town town) {
    long revision() {
      return files.isEmpty() ? 0 : files.getLast().revision();
    }
  }

  public TownReader(Folder folder, BooleanSupplier pinsCanBeLost) {
    this.folder = folder;
    this.pinsCanBeLost = pinsCanBeLost;
  }

  /** One town, shared by all the revisions that have it. */
  public final class Lazy {
    public final TownName name;
    private @Nullable Loaded loaded;
    private volatile @Nullable TownIndex index;

    public Lazy(TownName name) {
      this.name = name;
    }

    private synchronized Loaded loaded() {
      if (loaded == null) {
        loaded = name.equals(TownName.NONE) ? new Loaded(List.of(), Town.EMPTY) : read(name);
      }
      return loaded;
    }

    public Town town() {
      return loaded().town;
    }

    List<TownName> files() {
      return loaded().files;
    }

    boolean has(String meshHash) {
      return town()
          .inUse(new StoredMesh(TownReader.this, new TownFile.MeshEntry(meshHash, 0, List.of())))
          .isPresent();
    }

    public TownIndex index() {
      TownIndex built = index;
      return built != null ? built : buildIndex();
    }

    private synchronized TownIndex buildIndex() {
      TownIndex built = index;
      if (built == null) {
        built = lastIndex.with(town());
        lastIndex = loaded().equals(last) ? built : lastIndex;
        index = built;
      }
      return built;
    }

    /** For each mesh, a check of its files that throws if one is damaged. */
    public Stream<Runnable> meshChecks() {
      return town().meshes().stream().map(mesh -> ((StoredMesh) mesh)::verify);
    }
  }

  private Loaded read(TownName name) {
    Loaded before = last;
    if (!before.files.isEmpty() && before.files.getLast().equals(name)) {
      return before;
    }
    TownFile newest = open(name, name);
    List<TownName> files = new ArrayList<>(newest.older);
    files.add(name);
    // What was hidden in an earlier town stays hidden, but not what is hidden in a later one.
    boolean later = name.revision() > before.revision();
    Town town = later ? before.town : Town.EMPTY;
    for (int n = 0; n < files.size(); n++) {
      boolean known = n < before.files.size() && before.files.get(n).equals(files.get(n));
      if (!(known && later)) {
        PlacementTable table =
            known
                ? before.town.segments().get(n).table()
                : (n + 1 == files.size() ? newest : open(files.get(n), name)).table(this::source);
        town = town.with(n, table, newest.nextId);
      }
    }
    Loaded loaded = new Loaded(List.copyOf(files), town);
    last = later ? loaded : before;
    return loaded;
  }

  private TownFile open(TownName table, TownName town) {
    String file = FileNames.town(table.revision());
    return new TownFile(readPinned(file, town.revision()), table, folder.path(file));
  }

  /**
   * Reads a file that a writer deletes once it has written a town after some revision, and finds no
   * pin.
   */
  byte[] readPinned(String name, long revision) {
    try (Folder open = folder.retain()) {
      if (pinsCanBeLost.getAsBoolean()
          && open.attributes(name) == null
          && FileNames.townRevisions(open.list()).higher(revision) != null) {
        throw Failures.pinLost(open.path(name) + " was deleted");
      }
      return open.input(name).read();
    }
  }

  private MeshSource source(TownFile.MeshEntry entry) {
    StoredMesh mesh = new StoredMesh(this, entry);
    synchronized (meshes) {
      WeakReference<StoredMesh> reference = meshes.get(mesh);
      StoredMesh known = reference == null ? null : reference.get();
      if (known != null && (entry.isOfFormatOne() || !known.entry().isOfFormatOne())) {
        return known;
      }
      // Put alone would keep the old key, and lose the entry when that is collected.
      meshes.remove(mesh);
      meshes.put(mesh, new WeakReference<>(mesh));
      return mesh;
    }
  }
}
