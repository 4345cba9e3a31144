package dev.talus.internal.delta;

import dev.talus.internal.encoding.Decoding;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.TriangleMesh;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A mesh that stays in its delta until it is needed, so that a town's need not all fit the heap.
 */
final class ReceivedMesh extends MeshSource {
  private static final int HASH_BYTES = 32;

  private final String hash;

  /** None if the replica has the mesh. */
  private final ByteBuffer bytes;

  private SoftReference<@Nullable TriangleMesh> loaded = new SoftReference<>(null);

  /** Takes all that remains of a record. */
  ReceivedMesh(ByteBuffer in) {
    byte[] name = new byte[HASH_BYTES];
    in.get(name);
    hash = HexFormat.of().formatHex(name);
    bytes = in.slice();
    in.position(in.limit());
  }

  int length() {
    return bytes.capacity();
  }

  @Override
  public String hash() {
    return hash;
  }

  @Override
  public TriangleMesh load() {
    TriangleMesh mesh = loaded.get();
    if (mesh == null) {
      if (length() == 0) {
        throw new IllegalArgumentException(
            "it needs the mesh " + hash + ", which this world lacks");
      }
      mesh = Decoding.all(bytes, "a mesh", TriangleMesh::readUntrusted);
      if (!mesh.hash().equals(hash)) {
        throw new IllegalArgumentException("its mesh " + hash + " has another hash");
      }
      loaded = new SoftReference<>(mesh);
    }
    return mesh;
  }
}
