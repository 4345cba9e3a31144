package dev.talus.io.internal.mesh.gltf;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.ExclusionStrategy;
import com.google.gson.FieldAttributes;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import de.javagl.jgltf.impl.v2.GlTF;
import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The description and the buffers of a .gltf or .glb file. Buffers are opened here, and only when
 * needed, so that no URL is fetched and no absent texture is missed.
 */
final class GltfFile {
  private static final long MAX_BYTES = 1L << 30;
  static final int GLB_MAGIC = 0x46546c67;
  static final int GLB_HEADER_BYTES = 12;
  static final int JSON_CHUNK = 0x4e4f534a;
  static final int BINARY_CHUNK = 0x004e4942;
  private static final Pattern JSON_PLACE =
      Pattern.compile("line \\d+ column \\d+ path \\S{1,120}");
  private static final Pattern COMPRESSION =
      Pattern.compile("KHR_draco_mesh_compression|\\w+_meshopt_compression");

  /** Extensions that a file may require and that leave its shape alone, or that are understood. */
  private static final Pattern HARMLESS =
      Pattern.compile("\\w+_(?:materials?|textures?|lights|techniques)_\\w+|KHR_mesh_quantization");

  private static final Gson GSON =
      new GsonBuilder().setExclusionStrategies(new OnlyShape()).create();

  /** What the library's classes would hold too coarsely, or with much that is not needed. */
  private record Parts(@Nullable List<GltfNode> nodes, @Nullable JsonElement materials) {}

  private final Path file;
  private final GlTF gltf;
  private final List<GltfNode> nodes;
  private final @Nullable JsonElement materials;
  private final Map<Integer, ByteBuffer> buffers = new HashMap<>();
  private @Nullable ByteBuffer binaryChunk;
  private long bytesRead;

  GltfFile(Path file) throws IOException {
    this.file = file;
    ByteBuffer json = load(file);
    if (json.remaining() >= GLB_HEADER_BYTES && json.getInt(0) == GLB_MAGIC) {
      ByteBuffer glb = json;
      if (glb.getInt(4) != 2) {
        throw new IllegalArgumentException("it is not glTF 2");
      }
      json = chunk(glb.position(GLB_HEADER_BYTES), JSON_CHUNK);
      if (glb.remaining() >= 8 && glb.getInt(glb.position() + 4) == BINARY_CHUNK) {
        binaryChunk = chunk(glb, BINARY_CHUNK);
      }
    }
    String text = UTF_8.decode(json).toString().trim();
    gltf = parse(text, GlTF.class);
    if (gltf.getAsset() == null || !String.valueOf(gltf.getAsset().getVersion()).startsWith("2")) {
      throw new IllegalArgumentException("it is not glTF 2");
    }
    Parts parts = parse(text, Parts.class);
    nodes = orEmpty(parts.nodes());
    materials = parts.materials();
    orEmpty(gltf.getExtensionsRequired()).forEach(GltfFile::requireUnderstood);
  }

  private ByteBuffer load(Path path) throws IOException {
    bytesRead += Files.size(path);
    if (bytesRead > MAX_BYTES) {
      throw new IllegalArgumentException("a glTF file and its buffers may have only 1 GiB");
    }
    return ByteBuffer.wrap(Files.readAllBytes(path)).order(LITTLE_ENDIAN);
  }

  private static ByteBuffer chunk(ByteBuffer glb, int type) {
    int length = glb.remaining() < 8 ? -1 : glb.getInt();
    if (length < 0 || glb.getInt() != type || length > glb.remaining()) {
      throw new IllegalArgumentException("it is cut short or damaged");
    }
    ByteBuffer chunk = glb.slice(glb.position(), length);
    glb.position(glb.position() + length);
    return chunk;
  }

  private static <T> T parse(String json, Class<T> type) {
    T parsed;
    try {
      parsed = GSON.fromJson(json, type);
    } catch (JsonParseException | NumberFormatException e) {
      Matcher place = JSON_PLACE.matcher(String.valueOf(e.getMessage()));
      throw new IllegalArgumentException(
          "it is not valid glTF 2" + (place.find() ? ", at " + place.group() : ""), e);
    }
    if (parsed == null) {
      throw new IllegalArgumentException("it is empty");
    }
    return parsed;
  }

  private static void requireUnderstood(String extension) {
    String name = String.valueOf(extension);
    if (COMPRESSION.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "it is compressed with " + name + ": export it without compression");
    }
    if (!HARMLESS.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "it needs the extension " + Words.quote(name) + ": export it without");
    }
  }

  GlTF gltf() {
    return gltf;
  }

  List<GltfNode> nodes() {
    return nodes;
  }

  boolean isDoubleSided(@Nullable Integer material) {
    return material != null
        && materials instanceof JsonArray list
        && material >= 0
        && material < list.size()
        && list.get(material) instanceof JsonObject settings
        && new JsonPrimitive(true).equals(settings.get("doubleSided"));
  }

  ByteBuffer buffer(Integer index) throws IOException {
    ByteBuffer buffer = buffers.get(index);
    if (buffer == null) {
      buffer = open(item(gltf.getBuffers(), index, "buffer").getUri());
      buffers.put(index, buffer);
    }
    return buffer;
  }

  private ByteBuffer open(@Nullable String uri) throws IOException {
    if (uri == null) {
      if (binaryChunk == null) {
        throw new IllegalArgumentException("a buffer has no data");
      }
      return binaryChunk;
    }
    if (uri.regionMatches(true, 0, "data:", 0, 5)) {
      try {
        return ByteBuffer.wrap(Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("a buffer's data: URI is not base64", e);
      }
    }
    // Some exporters escape a name and some do not. A plus is never a space here.
    String escaped = uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    Path found = LocalFiles.find(file, URLDecoder.decode(escaped, UTF_8));
    if (found == null) {
      throw new IllegalArgumentException("its buffer " + Words.quote(uri) + " is missing");
    }
    return load(found);
  }

  static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }

  static <T> T item(@Nullable List<T> list, @Nullable Integer index, String kind) {
    T item =
        list == null || index == null || index < 0 || index >= list.size() ? null : list.get(index);
    if (item == null) {
      throw new IllegalArgumentException(
          index == null ? "it names no " + kind : "there is no " + kind + " " + index);
    }
    return item;
  }

  /** A fault in what is never used is no reason to refuse a file. */
  private static final class OnlyShape implements ExclusionStrategy {
    private static final Set<String> UNUSED =
        Set.of(
            "animations",
            "cameras",
            "extras",
            "images",
            "materials",
            "max",
            "min",
            "name",
            "samplers",
            "textures");

    @Override
    public boolean shouldSkipField(FieldAttributes field) {
      return field.getDeclaringClass() != Parts.class && UNUSED.contains(field.getName());
    }

    @Override
    public boolean shouldSkipClass(Class<?> type) {
      return false;
    }
  }
}
