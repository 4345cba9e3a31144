package dev.talus.io.internal.mesh.gltf;

import static dev.talus.io.internal.mesh.gltf.GltfFile.item;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.impl.v2.BufferView;
import dev.talus.io.internal.mesh.model.MeshBuilder;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns glTF's typed, strided and sparse arrays into plain numbers. */
final class GltfAccessors {
  private enum Component {
    BYTE(5120, 1, 127),
    UNSIGNED_BYTE(5121, 1, 255),
    SHORT(5122, 2, 32767),
    UNSIGNED_SHORT(5123, 2, 65535),
    UNSIGNED_INT(5125, 4, 1),
    FLOAT(5126, 4, 1);

    final int code;
    final int bytes;
    final int unit;

    Component(int code, int bytes, int unit) {
      this.code = code;
      this.bytes = bytes;
      this.unit = unit;
    }

    static Component of(Integer code) {
      for (Component component : values()) {
        if (code != null && component.code == code) {
          return component;
        }
      }
      throw new IllegalArgumentException("an accessor has the unknown component type " + code);
    }

    double read(ByteBuffer data, int at) {
      return switch (this) {
        case BYTE -> data.get(at);
        case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(at));
        case SHORT -> data.getShort(at);
        case UNSIGNED_SHORT -> data.getChar(at);
        case UNSIGNED_INT -> (double) Integer.toUnsignedLong(data.getInt(at));
        case FLOAT -> data.getFloat(at);
      };
    }
  }

  private final GltfFile file;

  GltfAccessors(GltfFile file) {
    this.file = file;
  }

  double[] positions(Integer index) throws IOException {
    return read(index, "VEC3", 3);
  }

  double[] indices(Integer index) throws IOException {
    return read(index, "SCALAR", 1);
  }

  /** Four joints or their weights for each vertex. */
  double[] fours(@Nullable Integer index) throws IOException {
    return read(index, "VEC4", 4);
  }

  double[] matrices(Integer index) throws IOException {
    return read(index, "MAT4", 16);
  }

  private double[] read(@Nullable Integer index, String type, int width) throws IOException {
    Accessor accessor = item(file.gltf().getAccessors(), index, "accessor");
    if (!type.equals(accessor.getType())) {
      throw new IllegalArgumentException("accessor " + index + " is not of the type " + type);
    }
    Component component = Component.of(accessor.getComponentType());
    int count =
        count(accessor.getCount(), Math.max(3, Math.min(4, width)) * MeshBuilder.MAX_COUNT / width);
    double[] numbers =
        accessor.getBufferView() == null
            ? new double[count * width]
            : decode(accessor.getBufferView(), accessor.getByteOffset(), component, count, width);
    if (accessor.getSparse() != null) {
      replace(accessor.getSparse(), component, width, numbers);
    }
    if (requireNonNullElse(accessor.isNormalized(), false)) {
      for (int n = 0; n < numbers.length; n++) {
        numbers[n] = Math.max(numbers[n] / component.unit, -1);
      }
    }
    return numbers;
  }

  private void replace(AccessorSparse sparse, Component component, int width, double[] numbers)
      throws IOException {
    var indices = sparse.getIndices();
    var values = sparse.getValues();
    if (indices == null || values == null) {
      throw new IllegalArgumentException("a sparse accessor lacks its indices or values");
    }
    int count = count(sparse.getCount(), numbers.length / width);
    double[] places =
        decode(
            indices.getBufferView(),
            indices.getByteOffset(),
            Component.of(indices.getComponentType()),
            count,
            1);
    double[] changes =
        decode(values.getBufferView(), values.getByteOffset(), component, count, width);
    for (int n = 0; n < count; n++) {
      System.arraycopy(
          changes, n * width, numbers, index(places[n], numbers.length / width) * width, width);
    }
  }

  static int index(double number, int count) {
    if (!(number >= 0 && number < count && number == Math.rint(number))) {
      throw new IllegalArgumentException(
          "the index %s is out of range: there are %s, counted from 0"
              .formatted(Metres.text(number), count));
    }
    return (int) number;
  }

  private static int count(Integer count, int limit) {
    if (count == null || count < 0 || count > limit) {
      throw new IllegalArgumentException(
          "an accessor's count is missing or not from 0 to " + limit);
    }
    return count;
  }

  private double[] decode(
      Integer viewIndex, Integer offset, Component component, int count, int width)
      throws IOException {
    BufferView view = item(file.gltf().getBufferViews(), viewIndex, "buffer view");
    ByteBuffer data = file.buffer(view.getBuffer()).order(LITTLE_ENDIAN);
    long viewStart = requireNonNullElse(view.getByteOffset(), 0);
    long viewEnd = viewStart + requireNonNullElse(view.getByteLength(), 0);
    long start = viewStart + requireNonNullElse(offset, 0);
    int packed = width * component.bytes;
    int given = requireNonNullElse(view.getByteStride(), 0);
    long stride = given == 0 ? packed : given;
    if (viewStart < 0
        || start < viewStart
        || stride < packed
        || viewEnd > data.limit()
        || start + (count - 1) * stride + packed > viewEnd) {
      throw new IllegalArgumentException(
          "its data does not fit buffer view " + viewIndex + ", or the buffer is cut short");
    }
    double[] numbers = new double[count * width];
    for (int n = 0; n < count; n++) {
      for (int part = 0; part < width; part++) {
        numbers[n * width + part] =
            component.read(data, (int) (start + n * stride) + part * component.bytes);
      }
    }
    return numbers;
  }
}
