package dev.talus.viewer.internal.query;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.Mesh;
import dev.talus.viewer.internal.http.Reply;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A mesh as the page reads it. */
final class MeshBytes {
  private static final int HASH_BYTES = 64;

  private MeshBytes() {}

  /**
   * Its hash as text, its first vertex as three doubles, the numbers of vertices and triangles as
   * ints, the vertices as floats from that first one, and then the triangles and the materials as
   * ints. A mesh's own coordinates may be too large for floats.
   */
  static byte[] of(Mesh mesh) {
    double[] vertices = mesh.vertices();
    int[] triangles = mesh.triangles();
    double[] origin = new double[3];
    Arrays.setAll(origin, axis -> triangles.length == 0 ? 0 : vertices[3 * triangles[0] + axis]);
    byte[] bytes =
        new byte
            [HASH_BYTES
                + 3 * Double.BYTES
                + Integer.BYTES * (2 + vertices.length + 4 * mesh.triangleCount())];
    ByteBuffer out = Reply.writer(bytes);
    out.put(mesh.hash().getBytes(US_ASCII));
    out.putDouble(origin[0]).putDouble(origin[1]).putDouble(origin[2]);
    out.putInt(vertices.length / 3).putInt(mesh.triangleCount());
    for (int n = 0; n < vertices.length; n++) {
      out.putFloat((float) (vertices[n] - origin[n % 3]));
    }
    out.asIntBuffer().put(triangles).put(mesh.materials());
    return bytes;
  }
}
