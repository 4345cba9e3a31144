package dev.talus.jme;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.VertexBuffer.Format;
import com.jme3.scene.VertexBuffer.Usage;
import com.jme3.util.BufferUtils;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lends vertex buffers, each with its direct memory and its place on the graphics card.
 *
 * <p>The collector does not feel the weight of either, so buffers that were left to it would pile
 * up. Freeing them instead would crash a program that still has a geometry.
 */
final class BufferPool {
  /** Sizes are powers of two from this on, so that a buffer soon finds another use. */
  private static final int LEAST_VALUES = 128;

  private record Size(VertexBuffer.Type type, int values) {}

  private record Slot(Size size, VertexBuffer buffer, ByteBuffer memory) {}

  private final Map<Size, Deque<Slot>> free = new HashMap<>();

  Loan borrow() {
    return new Loan();
  }

  void clear() {
    free.clear();
  }

  private Deque<Slot> free(Size size) {
    return free.computeIfAbsent(size, _ -> new ArrayDeque<>());
  }

  /** Buffers, and meshes made of them, that go back together. */
  final class Loan {
    private final List<Slot> slots = new ArrayList<>();
    private final List<Mesh> meshes = new ArrayList<>();

    VertexBuffer floats(VertexBuffer.Type type, int components, float[] values) {
      return fill(
          type,
          components,
          Format.Float,
          values.length,
          memory -> memory.asFloatBuffer().slice(0, values.length).put(0, values));
    }

    /** A mesh of some triangles. It has no bound yet. */
    Mesh mesh(int[] triangles, VertexBuffer... vertices) {
      Mesh mesh = new Mesh();
      for (VertexBuffer buffer : vertices) {
        mesh.setBuffer(buffer);
      }
      mesh.setBuffer(
          fill(
              VertexBuffer.Type.Index,
              3,
              Format.UnsignedInt,
              triangles.length,
              memory -> memory.asIntBuffer().slice(0, triangles.length).put(0, triangles)));
      meshes.add(mesh);
      return mesh;
    }

    /** The engine gets a slice, since some of its code takes a buffer's capacity for its length. */
    private VertexBuffer fill(
        VertexBuffer.Type type,
        int components,
        Format format,
        int count,
        Function<ByteBuffer, Buffer> slicer) {
      Size size = new Size(type, 2 * Integer.highestOneBit(Math.max(count, LEAST_VALUES) - 1));
      Slot slot = free(size).poll();
      if (slot == null) {
        ByteBuffer memory = BufferUtils.createByteBuffer(size.values * format.getComponentSize());
        slot = new Slot(size, new VertexBuffer(type), memory);
        slot.buffer.setupData(Usage.Static, components, format, slicer.apply(memory));
      } else {
        slot.buffer.updateData(slicer.apply(slot.memory));
      }
      slots.add(slot);
      return slot.buffer;
    }

    /** Leaves the meshes empty, so that none ever shows what a buffer holds next. Call it once. */
    void giveBack() {
      for (Mesh mesh : meshes) {
        for (VertexBuffer buffer : mesh.getBufferList().getArray()) {
          mesh.clearBuffer(buffer.getBufferType());
        }
        mesh.setBuffer(VertexBuffer.Type.Position, 3, FloatBuffer.allocate(0));
        mesh.clearCollisionData();
      }
      slots.forEach(slot -> free(slot.size).push(slot));
    }
  }
}
