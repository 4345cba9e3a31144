package dev.talus.io.internal.mesh.gltf;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.Asset;
import de.javagl.jgltf.impl.v2.Buffer;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.impl.v2.MaterialPbrMetallicRoughness;
import de.javagl.jgltf.impl.v2.Mesh;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.impl.v2.Scene;
import dev.talus.io.internal.mesh.model.ExportedMesh;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Writes glTF 2: one node, one buffer, and a primitive for each material. */
public final class GltfWriter {
  private static final int UNSIGNED_INT = 5125;
  private static final int FLOAT = 5126;
  private static final int VERTEX_BUFFER = 34962;
  private static final int INDEX_BUFFER = 34963;
  private static final int CHUNK_HEADER_BYTES = 8;
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

  private final GlTF gltf = new GlTF();
  private final Buffer buffer = new Buffer();
  private final double[] translation = new double[3];
  private final ByteBuffer data;

  public GltfWriter(ExportedMesh model, boolean yUp) {
    int vertexBytes = model.vertices.length * Float.BYTES;
    int indexBytes = model.triangles.length * Integer.BYTES;
    data = ByteBuffer.allocate(vertexBytes + indexBytes).order(LITTLE_ENDIAN);
    buffer.setByteLength(data.capacity());
    gltf.addBuffers(buffer);
    addView(0, vertexBytes, VERTEX_BUFFER);
    addView(vertexBytes, indexBytes, INDEX_BUFFER);
    addPositions(model.vertices, yUp ? 1 : 2);
    data.asIntBuffer().put(model.triangles);
    Mesh mesh = new Mesh();
    model.parts.forEach(part -> mesh.addPrimitives(primitive(part)));
    gltf.addMeshes(mesh);
    Scene scene = new Scene();
    scene.addNodes(0);
    gltf.addScenes(scene);
    gltf.setScene(0);
    Asset asset = new Asset();
    asset.setVersion("2.0");
    asset.setGenerator("Talus");
    gltf.setAsset(asset);
  }

  private void addView(int offset, int bytes, int target) {
    BufferView view = new BufferView();
    view.setBuffer(0);
    view.setByteOffset(offset);
    view.setByteLength(bytes);
    view.setTarget(target);
    gltf.addBufferViews(view);
  }

  private void addPositions(double[] vertices, int upAxis) {
    Number[] least = new Number[3];
    Number[] greatest = new Number[3];
    for (int axis = 0; axis < 3; axis++) {
      int first = axis;
      DoubleSummaryStatistics range =
          IntStream.range(0, vertices.length / 3)
              .mapToDouble(n -> vertices[3 * n + first])
              .summaryStatistics();
      double middle = (range.getMin() + range.getMax()) / 2;
      // The terrain's heights are floats as they are, and a mesh near the origin gains nothing.
      boolean far = axis != upAxis && Math.abs(middle) > range.getMax() - range.getMin();
      translation[axis] = far ? Math.rint(middle) : 0;
      least[axis] = (double) (float) (range.getMin() - translation[axis]);
      greatest[axis] = (double) (float) (range.getMax() - translation[axis]);
    }
    for (int n = 0; n < vertices.length; n++) {
      data.putFloat((float) (vertices[n] - translation[n % 3]));
    }
    Accessor positions = addAccessor(0, "VEC3", FLOAT, vertices.length / 3);
    positions.setMin(least);
    positions.setMax(greatest);
  }

  private Accessor addAccessor(int view, String type, int componentType, int count) {
    Accessor accessor = new Accessor();
    accessor.setBufferView(view);
    accessor.setType(type);
    accessor.setComponentType(componentType);
    accessor.setCount(count);
    gltf.addAccessors(accessor);
    return accessor;
  }

  private MeshPrimitive primitive(ExportedMesh.Part part) {
    addAccessor(1, "SCALAR", UNSIGNED_INT, 3 * part.count())
        .setByteOffset(3 * part.first() * Integer.BYTES);
    // glTF's default is bare metal, which viewers show nearly black.
    MaterialPbrMetallicRoughness matte = new MaterialPbrMetallicRoughness();
    matte.setMetallicFactor(0f);
    Material material = new Material();
    material.setName(part.name());
    material.setPbrMetallicRoughness(matte);
    gltf.addMaterials(material);
    MeshPrimitive primitive = new MeshPrimitive();
    primitive.addAttributes("POSITION", 0);
    primitive.setIndices(gltf.getAccessors().size() - 1);
    primitive.setMaterial(gltf.getMaterials().size() - 1);
    return primitive;
  }

  private String json() {
    List<Double> move = List.of(translation[0], translation[1], translation[2]);
    JsonObject json = GSON.toJsonTree(gltf).getAsJsonObject();
    json.add(
        "nodes",
        GSON.toJsonTree(List.of(new GltfNode(null, 0, null, null, null, move, null, null, null))));
    return GSON.toJson(json);
  }

  public void writeText(OutputStream out) throws IOException {
    buffer.setUri(
        "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(data.array()));
    out.write(json().getBytes(UTF_8));
  }

  public void writeBinary(OutputStream out) throws IOException {
    // The text is ASCII, and a chunk's length is a multiple of four bytes.
    String text = json();
    byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(UTF_8);
    int headBytes = GltfFile.GLB_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + json.length;
    ByteBuffer head = ByteBuffer.allocate(headBytes).order(LITTLE_ENDIAN);
    head.putInt(GltfFile.GLB_MAGIC).putInt(2).putInt(headBytes + data.capacity());
    head.putInt(json.length).putInt(GltfFile.JSON_CHUNK).put(json);
    head.putInt(data.capacity()).putInt(GltfFile.BINARY_CHUNK);
    out.write(head.array());
    out.write(data.array());
  }
}
