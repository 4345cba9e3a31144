package dev.talus.internal.detail;

/** Refuses a mesh that is too large, before it is built. */
final class MeshLimit {
  /** A mesh has under two triangles a vertex, so this keeps it within what a mesh may hold. */
  private static final int MAX_VERTICES = 1 << 23;

  /** Building a mesh takes under half of this, which leaves the rest of the heap to its caller. */
  private static final int HEAP_BYTES_A_VERTEX = 200;

  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  private MeshLimit() {}

  static void require(long vertices, long otherBytes, String advice) {
    if (vertices > MAX_VERTICES) {
      throw new IllegalArgumentException(
          "the mesh would have over " + MAX_VERTICES + " vertices: " + advice);
    }
    if (vertices * HEAP_BYTES_A_VERTEX + otherBytes > HEAP_BYTES) {
      throw new IllegalArgumentException(
          "the mesh would not fit a heap of " + (HEAP_BYTES >> 20) + " MiB: " + advice);
    }
  }
}
