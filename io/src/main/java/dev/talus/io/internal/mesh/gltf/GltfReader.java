package dev.talus.io.internal.mesh.gltf;

import static dev.talus.io.internal.mesh.gltf.GltfFile.item;
import static dev.talus.io.internal.mesh.gltf.GltfFile.orEmpty;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import dev.talus.io.internal.mesh.model.MeshBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Flattens the scene of a glTF file into one mesh. */
public final class GltfReader {
  static final int MAX_DEPTH = 256;
  private static final int TRIANGLES = 4;
  private static final int STRIP = 5;
  private static final int FAN = 6;

  private final GltfFile file;
  private final GltfPose pose;
  private final GlTF gltf;
  private final List<GltfNode> nodes;
  private final GltfAccessors accessors;
  private final MeshBuilder mesh;
  private final BitSet visited = new BitSet();

  /**
   * For the node in hand, by the accessors that shape them: primitives often share all their
   * vertices.
   */
  private final Map<List<Object>, VertexSpan> added = new HashMap<>();

  private record VertexSpan(int first, int count) {}

  /** What places the mesh of one node. */
  private record Posing(Affine transform, @Nullable Integer skin, List<? extends Number> weights) {}

  private GltfReader(GltfFile file, MeshBuilder mesh) {
    this.gltf = file.gltf();
    this.nodes = file.nodes();
    this.accessors = new GltfAccessors(file);
    this.mesh = mesh;
    this.file = file;
    this.pose = new GltfPose(file, accessors);
  }

  public static void read(Path file, MeshBuilder mesh) throws IOException {
    try {
      new GltfReader(new GltfFile(file), mesh).addScene();
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private void addScene() throws IOException {
    if (nodes.isEmpty()) {
      for (int index = 0; index < orEmpty(gltf.getMeshes()).size(); index++) {
        addMesh(index, Affine.IDENTITY, null);
      }
    } else if (orEmpty(gltf.getScenes()).isEmpty()) {
      for (int root : withoutParents(nodes)) {
        addNode(root, Affine.IDENTITY, 1);
      }
      if (visited.cardinality() < nodes.size()) {
        throw new IllegalArgumentException(
            "node " + visited.nextClearBit(0) + " is in or under a cycle");
      }
    } else {
      var scene = item(gltf.getScenes(), requireNonNullElse(gltf.getScene(), 0), "scene");
      for (Integer root : orEmpty(scene.getNodes())) {
        addNode(root, Affine.IDENTITY, 1);
      }
    }
  }

  private static int[] withoutParents(List<GltfNode> nodes) {
    Set<Integer> children = new HashSet<>();
    for (int index = 0; index < nodes.size(); index++) {
      children.addAll(orEmpty(item(nodes, index, "node").children()));
    }
    return IntStream.range(0, nodes.size()).filter(index -> !children.contains(index)).toArray();
  }

  private void addNode(Integer index, Affine parent, int depth) throws IOException {
    GltfNode node = item(nodes, index, "node");
    if (visited.get(index)) {
      throw new IllegalArgumentException("node " + index + " is in a cycle or has two parents");
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "node " + index + " is nested more than " + MAX_DEPTH + " deep");
    }
    if (node.isInstanced()) {
      throw new IllegalArgumentException(
          "node " + index + " uses GPU instancing: export the file without it");
    }
    visited.set(index);
    Affine transform = parent.after(node.transform(index));
    if (node.mesh() != null) {
      addMesh(node.mesh(), transform, node);
    }
    for (Integer child : orEmpty(node.children())) {
      addNode(child, transform, depth + 1);
    }
  }

  private void addMesh(int index, Affine transform, @Nullable GltfNode node) throws IOException {
    var shape = item(gltf.getMeshes(), index, "mesh");
    List<MeshPrimitive> primitives = orEmpty(shape.getPrimitives());
    Posing posing =
        new Posing(
            transform,
            node == null ? null : node.skin(),
            node != null && node.weights() != null ? node.weights() : orEmpty(shape.getWeights()));
    added.clear();
    for (int n = 0; n < primitives.size(); n++) {
      try {
        addPrimitive(item(primitives, n, "primitive"), posing);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "mesh %s, primitive %s: %s".formatted(index, n, e.getMessage()), e);
      }
    }
  }

  private void addPrimitive(MeshPrimitive primitive, Posing posing) throws IOException {
    int mode = requireNonNullElse(primitive.getMode(), TRIANGLES);
    if (mode < 0 || mode > FAN) {
      throw new IllegalArgumentException("there is no mode " + mode);
    }
    Integer positions =
        primitive.getAttributes() == null ? null : primitive.getAttributes().get("POSITION");
    // The lower modes are points and lines.
    if (mode < TRIANGLES || positions == null) {
      return;
    }
    Integer skin = GltfPose.hasJoints(primitive) ? posing.skin() : null;
    int[] corners = corners(primitive, addVertices(primitive, positions, posing, skin));
    if (mode == TRIANGLES && corners.length % 3 != 0) {
      throw new IllegalArgumentException(corners.length + " corners do not make whole triangles");
    }
    int material = requireNonNullElse(primitive.getMaterial(), 0);
    boolean mirrors = skin == null ? posing.transform().mirrors() : pose.mirrors(skin);
    mesh.setTwoSided(file.isDoubleSided(primitive.getMaterial()));
    for (int n = 2; n < corners.length; n += mode == TRIANGLES ? 3 : 1) {
      boolean flip = mirrors ^ (mode == STRIP && n % 2 == 1);
      mesh.triangle(
          corners[mode == FAN ? 0 : n - 2],
          corners[flip ? n : n - 1],
          corners[flip ? n - 1 : n],
          material);
    }
  }

  private VertexSpan addVertices(
      MeshPrimitive primitive, int accessor, Posing posing, @Nullable Integer skin)
      throws IOException {
    List<Object> key =
        List.of(
            skin == null ? accessor : primitive.getAttributes(), orEmpty(primitive.getTargets()));
    VertexSpan run = added.get(key);
    if (run == null) {
      double[] positions = accessors.positions(accessor);
      pose.morph(primitive, posing.weights(), positions);
      Affine transform = posing.transform();
      if (skin != null) {
        positions = pose.skin(primitive, skin, positions);
        transform = Affine.IDENTITY;
      }
      run = new VertexSpan(mesh.vertexCount(), positions.length / 3);
      double[] moved = new double[3];
      for (int at = 0; at < positions.length; at += 3) {
        transform.apply(positions, at, moved);
        mesh.vertex(moved);
      }
      added.put(key, run);
    }
    return run;
  }

  private int[] corners(MeshPrimitive primitive, VertexSpan vertices) throws IOException {
    if (primitive.getIndices() == null) {
      return IntStream.range(vertices.first(), vertices.first() + vertices.count()).toArray();
    }
    double[] indices = accessors.indices(primitive.getIndices());
    int[] corners = new int[indices.length];
    for (int n = 0; n < corners.length; n++) {
      corners[n] = vertices.first() + GltfAccessors.index(indices[n], vertices.count());
    }
    return corners;
  }
}
