package dev.talus.internal.town;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A checked mesh, named by the SHA-256 of its bytes, which are little-endian:
 *
 * <pre>
 * int32 vertices, int32 triangles; 3 doubles a vertex; 3 int32 a triangle; an int32 material each
 * </pre>
 *
 * <p>The arrays are handed out without copying, and must not be changed.
 */
public final class TriangleMesh extends MeshSource {

  private static final int MAX_COUNT = 1 << 24;

  private final double[] vertices;
  private final int[] triangles;
  private final int[] materials;
  private @Nullable String hash;
  private @Nullable Box bounds;

  private TriangleMesh(double[] vertices, int[] triangles, int[] materials, @Nullable String hash) {
    this.vertices = vertices;
    this.triangles = triangles;
    this.materials = materials;
    this.hash = hash;
  }

  public static TriangleMesh of(double[] vertices, int[] triangles, int[] materials) {
    return owning(vertices.clone(), triangles.clone(), materials.clone());
  }

  /** As {@link #of}, for arrays that the caller gives up. */
  public static TriangleMesh owning(double[] vertices, int[] triangles, int[] materials) {
    if (vertices.length % 3 != 0 || triangles.length != 3L * materials.length) {
      throw new IllegalArgumentException(
          "a mesh needs three coordinates a vertex, and three corners and one material a triangle");
    }
    if (vertices.length / 3 > MAX_COUNT || materials.length > MAX_COUNT) {
      throw new IllegalArgumentException(
          "a mesh may have " + MAX_COUNT + " triangles and as many vertices");
    }
    checkVertices(vertices);

    int kept = 0;
    double[] normal = new double[3];
    for (int t = 0; t < materials.length; t++) {
      checkTriangle(t, triangles, materials[t], vertices.length / 3);
      areaNormal(vertices, triangles, t, normal);
      if (normal[0] != 0 || normal[1] != 0 || normal[2] != 0) {
        System.arraycopy(triangles, 3 * t, triangles, 3 * kept, 3);
        materials[kept++] = materials[t];
      }
    }
    return kept == materials.length
        ? new TriangleMesh(vertices, triangles, materials, null)
        : new TriangleMesh(
            vertices, Arrays.copyOf(triangles, 3 * kept), Arrays.copyOf(materials, kept), null);
  }

  private static void checkVertices(double[] vertices) {
    for (int n = 0; n < vertices.length; n++) {
      // Adding zero turns -0.0 into 0.0, so that equal positions have equal bits.
      vertices[n] += 0.0;
      if (!(Math.abs(vertices[n]) <= Pose.MAX_COORDINATE)) {
        throw new IllegalArgumentException(
            "vertex %s has the coordinate %s, which is not a number within ±1e9"
                .formatted(n / 3, vertices[n]));
      }
    }
  }

  private static void checkTriangle(int t, int[] triangles, int material, int vertexCount) {
    for (int n = 3 * t; n < 3 * t + 3; n++) {
      if (triangles[n] < 0 || triangles[n] >= vertexCount) {
        throw new IllegalArgumentException(
            "triangle %s names vertex %s, and there are %s"
                .formatted(t, triangles[n], vertexCount));
      }
    }
    if (material != (char) material) {
      throw new IllegalArgumentException(
          "triangle %s has the material %s, which is not from 0 to 65535".formatted(t, material));
    }
  }

  /** A triangle's front normal, twice as long as its area. */
  public void areaNormal(int triangle, double[] out) {
    areaNormal(vertices, triangles, triangle, out);
  }

  private static void areaNormal(double[] v, int[] triangles, int t, double[] out) {
    Triangles.areaNormal(
        v, 3 * triangles[3 * t], 3 * triangles[3 * t + 1], 3 * triangles[3 * t + 2], out, 0);
  }

  /** Widens a box to hold a triangle. */
  public void enclose(int triangle, BoxBuilder box) {
    for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      int at = 3 * triangles[corner];
      box.add(vertices[at], vertices[at + 1], vertices[at + 2]);
    }
  }

  public byte[] encode() {
    int bytes =
        Double.BYTES * vertices.length + Integer.BYTES * (2 + triangles.length + materials.length);
    ByteBuffer out = ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
    out.putInt(vertices.length / 3).putInt(materials.length).asDoubleBuffer().put(vertices);
    out.position(out.position() + Double.BYTES * vertices.length)
        .asIntBuffer()
        .put(triangles)
        .put(materials);
    return out.array();
  }

  /** Returns null unless the bytes have the expected hash. */
  public static @Nullable TriangleMesh decode(byte[] bytes, String hash) {
    return hashOf(bytes).equals(hash)
        ? read(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN), hash)
        : null;
  }

  /** Reads what {@link #encode} wrote, which the caller has checked, and moves on past it. */
  public static TriangleMesh read(ByteBuffer in, @Nullable String hash) {
    double[] vertices = new double[3 * in.getInt()];
    int[] materials = new int[in.getInt()];
    int[] triangles = new int[3 * materials.length];
    in.asDoubleBuffer().get(vertices);
    in.position(in.position() + Double.BYTES * vertices.length)
        .asIntBuffer()
        .get(triangles)
        .get(materials);
    in.position(in.position() + Integer.BYTES * (triangles.length + materials.length));
    return new TriangleMesh(vertices, triangles, materials, hash);
  }

  /** As {@link #read}, with the checks of {@link #of}. */
  public static TriangleMesh readUntrusted(ByteBuffer in) {
    if (length(in.slice().order(LITTLE_ENDIAN)) > in.remaining()) {
      throw new IllegalArgumentException("a mesh's counts do not fit its length");
    }
    TriangleMesh mesh = read(in, null);
    return owning(mesh.vertices, mesh.triangles, mesh.materials);
  }

  private static long length(ByteBuffer counts) {
    return 2 * Integer.BYTES
        + 3 * Double.BYTES * Integer.toUnsignedLong(counts.getInt())
        + 4 * Integer.BYTES * Integer.toUnsignedLong(counts.getInt());
  }

  private static String hashOf(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every JVM has SHA-256", e);
    }
  }

  /** Worked out when first asked for, since a mesh that is only drawn needs none. */
  @Override
  public synchronized String hash() {
    if (hash == null) {
      hash = hashOf(encode());
    }
    return hash;
  }

  @Override
  public TriangleMesh load() {
    return this;
  }

  /** The box of its triangles. Threads may race to work it out, and all get the same. */
  public Box bounds() {
    Box known = bounds;
    if (known == null) {
      BoxBuilder box = new BoxBuilder();
      for (int triangle = 0; triangle < triangleCount(); triangle++) {
        enclose(triangle, box);
      }
      known = box.build();
      bounds = known;
    }
    return known;
  }

  public int triangleCount() {
    return materials.length;
  }

  public double[] vertices() {
    return vertices;
  }

  public int[] triangles() {
    return triangles;
  }

  public int[] materials() {
    return materials;
  }

  /**
   * A triangle's corners in the world. They come sorted by position, so that no answer depends on
   * which a file lists first.
   */
  public void sortedCorners(int triangle, Transform transform, double[] out, int at) {
    int a = triangles[3 * triangle];
    int b = triangles[3 * triangle + 1];
    int c = triangles[3 * triangle + 2];
    int low = precedes(a, b) ? a : b;
    int high = a + b - low;
    int first = precedes(c, low) ? c : low;
    int last = precedes(high, c) ? c : high;
    transform.toWorld(vertices, 3 * first, 0, 0, 0, out, at);
    transform.toWorld(vertices, 3 * (a + b + c - first - last), 0, 0, 0, out, at + 3);
    transform.toWorld(vertices, 3 * last, 0, 0, 0, out, at + 6);
  }

  private boolean precedes(int a, int b) {
    double[] v = vertices;
    int axis = v[3 * a] != v[3 * b] ? 0 : v[3 * a + 1] != v[3 * b + 1] ? 1 : 2;
    return v[3 * a + axis] < v[3 * b + axis];
  }

  /**
   * A triangle's corners in the world, measured from an origin, and anticlockwise from its front.
   */
  public void corners(
      int triangle, Transform transform, double x, double y, double z, double[] out, int at) {
    int second = transform.isMirrored() ? 2 : 1;
    transform.toWorld(vertices, 3 * triangles[3 * triangle], x, y, z, out, at);
    transform.toWorld(vertices, 3 * triangles[3 * triangle + second], x, y, z, out, at + 3);
    transform.toWorld(vertices, 3 * triangles[3 * triangle + 3 - second], x, y, z, out, at + 6);
  }

  /** A triangle's unit normal in the world, on its front. */
  public void normal(int triangle, Transform transform, double[] out) {
    areaNormal(triangle, out);
    transform.normalToWorld(out);
  }

  /** Some of the triangles, with only the vertices that they use. */
  public TriangleMesh subset(int[] numbers) {
    int[] corners =
        Arrays.stream(numbers).flatMap(t -> Arrays.stream(triangles, 3 * t, 3 * t + 3)).toArray();
    int[] used = corners.clone();
    Arrays.sort(used);
    int count = 0;
    for (int vertex : used) {
      if (count == 0 || used[count - 1] != vertex) {
        used[count++] = vertex;
      }
    }
    double[] positions = new double[3 * count];
    for (int n = 0; n < count; n++) {
      System.arraycopy(vertices, 3 * used[n], positions, 3 * n, 3);
    }
    for (int n = 0; n < corners.length; n++) {
      corners[n] = Arrays.binarySearch(used, 0, count, corners[n]);
    }
    return new TriangleMesh(
        positions, corners, Arrays.stream(numbers).map(t -> materials[t]).toArray(), null);
  }
}
