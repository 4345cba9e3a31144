package dev.talus;

import dev.talus.internal.batch.VectorView;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/**
 * Positions, directions, normals or quaternions where an engine keeps them. Every batch reads from
 * such a view, and every vector that a batch gives can go into one. It holds the caller's memory
 * without copying it, so make it once and use it for every batch.
 *
 * {@snippet :
 * // Each vertex is a position, a normal and two texture coordinates, with y up.
 * Vectors positions = Vectors.of(vertices, 0, 8).yUp();
 * now.heights(positions, heights);
 * now.normals(positions, Vectors.of(vertices, 3, 8).yUp());
 * }
 *
 * <p>A vector is x, y and z next to each other, and a quaternion is x, y, z and w. The first starts
 * at {@code first}, and each other one {@code stride} after the one before. Both count elements in
 * an array or a buffer of floats or doubles, and bytes in a {@link ByteBuffer} or a {@link
 * MemorySegment}, where numbers need not be aligned. What lies between the vectors is never
 * written. A buffer counts from its start to the limit that it has now, whatever its position.
 *
 * <p>Answers have the same bits as from parallel arrays. A point that goes into floats is rounded.
 *
 * <p>A negative {@code first}, a stride that is shorter than a vector, a buffer that is not in the
 * {@linkplain ByteOrder#nativeOrder machine's byte order}, and results for read-only memory give
 * {@link IllegalArgumentException}. A batch throws {@link IllegalStateException} if the memory is
 * closed, and {@link WrongThreadException} if it is confined to another thread. It has then written
 * nothing.
 */
public final class Vectors {
  final VectorView view;

  private Vectors(VectorView view) {
    this.view = view;
  }

  /** Interleaved in an array. Vectors that follow each other directly have a stride of 3. */
  public static Vectors of(float[] data, int first, int stride) {
    return new Vectors(VectorView.interleaved(data, first, stride));
  }

  /** Interleaved in an array. */
  public static Vectors of(double[] data, int first, int stride) {
    return new Vectors(VectorView.interleaved(data, first, stride));
  }

  /** Interleaved in a buffer, direct or not. */
  public static Vectors of(FloatBuffer data, int first, int stride) {
    var _ = VectorView.parts(first, stride, 1, "floats");
    return ofFloats(
        whole(data, data.order()),
        (long) first * Float.BYTES,
        Math.multiplyExact(stride, Float.BYTES));
  }

  /** Interleaved in a buffer, direct or not. */
  public static Vectors of(DoubleBuffer data, int first, int stride) {
    var _ = VectorView.parts(first, stride, 1, "doubles");
    return ofDoubles(
        whole(data, data.order()),
        (long) first * Double.BYTES,
        Math.multiplyExact(stride, Double.BYTES));
  }

  /** In parallel arrays. */
  public static Vectors of(float[] xs, float[] ys, float[] zs) {
    return new Vectors(VectorView.parallel(xs, ys, zs));
  }

  /** In parallel arrays. */
  public static Vectors of(double[] xs, double[] ys, double[] zs) {
    return new Vectors(VectorView.parallel(xs, ys, zs));
  }

  /** Quaternions in parallel arrays. */
  public static Vectors of(float[] xs, float[] ys, float[] zs, float[] ws) {
    return new Vectors(VectorView.parallel(xs, ys, zs, ws));
  }

  /** Quaternions in parallel arrays. */
  public static Vectors of(double[] xs, double[] ys, double[] zs, double[] ws) {
    return new Vectors(VectorView.parallel(xs, ys, zs, ws));
  }

  /** Floats in a segment, in the machine's byte order. */
  public static Vectors ofFloats(MemorySegment data, long firstByte, int strideBytes) {
    return new Vectors(VectorView.interleaved(data, Float.BYTES, firstByte, strideBytes));
  }

  /** Floats in a buffer of bytes. */
  public static Vectors ofFloats(ByteBuffer data, int firstByte, int strideBytes) {
    return ofFloats(whole(data, data.order()), firstByte, strideBytes);
  }

  /** Doubles in a segment, in the machine's byte order. */
  public static Vectors ofDoubles(MemorySegment data, long firstByte, int strideBytes) {
    return new Vectors(VectorView.interleaved(data, Double.BYTES, firstByte, strideBytes));
  }

  /** Doubles in a buffer of bytes. */
  public static Vectors ofDoubles(ByteBuffer data, int firstByte, int strideBytes) {
    return ofDoubles(whole(data, data.order()), firstByte, strideBytes);
  }

  private static MemorySegment whole(Buffer data, ByteOrder order) {
    if (!order.equals(ByteOrder.nativeOrder())) {
      throw new IllegalArgumentException(
          "the buffer is %s and this machine is %s: call order(ByteOrder.nativeOrder()) on the"
                  .formatted(order, ByteOrder.nativeOrder())
              + " ByteBuffer before you fill or view it");
    }
    return MemorySegment.ofBuffer(data.duplicate().rewind());
  }

  /**
   * The same memory in the axes of most engines: right-handed, with x east, y up and z south.
   * Talus's (x, y, z) is (x, z, -y) there. This holds for what is read and what is written, and
   * each view of a batch has its own axes. Heights, distances and depths are the same in both.
   *
   * <p>A quaternion (x, y, z, w) likewise is (x, z, -y, w), so an engine's rotations can be given
   * as they are: a yaw about its y is the same turn about Talus's z.
   *
   * <p>What is not in a view stays in Talus's axes: single queries, {@link Hit}, {@link Mesh},
   * {@link Placement} and {@link Shape}. A capsule is upright in both. A box that is w wide along
   * the engine's x, h high along its y and d deep along its z is {@code Shape.box(w, d, h)}.
   */
  public Vectors yUp() {
    return new Vectors(view.yUp());
  }

  /** How many whole vectors the memory holds. The last needs no padding after it. */
  public int size() {
    return view.size();
  }

  /** Throws unless this thread may read the memory now. */
  VectorView accessible() {
    VectorView.requireAccess(view);
    return view;
  }
}
