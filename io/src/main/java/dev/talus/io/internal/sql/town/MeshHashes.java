package dev.talus.io.internal.sql.town;

import dev.talus.Mesh;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;

/** Remembers the hashes of meshes, so that moving a large one does not cost its triangles. */
public final class MeshHashes {
  private static final int MAX_ENTRIES = 1 << 16;

  private record Entry(Mesh mesh, String hash) {}

  /** By hash code, since a mesh as the key would keep all meshes on the heap. */
  private final Map<Integer, SoftReference<Entry>> known = new HashMap<>();

  public String of(Mesh mesh) {
    SoftReference<Entry> reference = known.get(mesh.hashCode());
    Entry entry = reference == null ? null : reference.get();
    if (entry == null || !entry.mesh().equals(mesh)) {
      if (known.size() == MAX_ENTRIES) {
        known.clear();
      }
      entry = new Entry(mesh, MeshBytes.hash(MeshBytes.encode(mesh)));
      known.put(mesh.hashCode(), new SoftReference<>(entry));
    }
    return entry.hash();
  }
}
