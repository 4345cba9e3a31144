package dev.talus.io.internal.sql.town;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Mesh;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A mesh as little-endian bytes.
 *
 * <pre>
 * i32 vertices, i32 triangles; 3 f64 a vertex; 3 i32 a triangle; an i32 material each
 * </pre>
 */
final class MeshBytes {
  static final int HEADER_BYTES = 2 * Integer.BYTES;

  private static final int VERTEX_BYTES = 3 * Double.BYTES;
  private static final int TRIANGLE_BYTES = 4 * Integer.BYTES;
  private static final int MAX_COUNT = 1 << 24;

  private MeshBytes() {}

  static byte[] encode(Mesh mesh) {
    double[] vertices = mesh.vertices();
    byte[] bytes = new byte[length(vertices.length / 3, mesh.triangleCount())];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    out.putInt(vertices.length / 3).putInt(mesh.triangleCount()).asDoubleBuffer().put(vertices);
    out.position(HEADER_BYTES + Double.BYTES * vertices.length)
        .asIntBuffer()
        .put(mesh.triangles())
        .put(mesh.materials());
    return bytes;
  }

  /** The bytes must have passed their checks. */
  static Mesh decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    double[] vertices = new double[3 * in.getInt()];
    int[] materials = new int[in.getInt()];
    int[] triangles = new int[3 * materials.length];
    in.asDoubleBuffer().get(vertices);
    in.position(HEADER_BYTES + Double.BYTES * vertices.length)
        .asIntBuffer()
        .get(triangles)
        .get(materials);
    return Mesh.of(vertices, triangles, materials);
  }

  /** The length of the mesh that starts with some bytes, or -1 if none can. */
  static int length(ByteBuffer start) {
    ByteBuffer in = start.slice().order(LITTLE_ENDIAN);
    return in.remaining() < HEADER_BYTES ? -1 : length(in.getInt(), in.getInt());
  }

  private static int length(int vertices, int triangles) {
    return Math.min(vertices, triangles) < 0 || Math.max(vertices, triangles) > MAX_COUNT
        ? -1
        : HEADER_BYTES + VERTEX_BYTES * vertices + TRIANGLE_BYTES * triangles;
  }

  /** The name of a mesh with these bytes. */
  static String hash(byte[] bytes) {
    return HexFormat.of().formatHex(sha256().digest(bytes));
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every JVM has SHA-256", e);
    }
  }
}
