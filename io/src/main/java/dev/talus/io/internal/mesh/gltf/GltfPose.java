package dev.talus.io.internal.mesh.gltf;

import static dev.talus.io.internal.mesh.gltf.GltfFile.item;
import static dev.talus.io.internal.mesh.gltf.GltfFile.orEmpty;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.impl.v2.Skin;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Moves a primitive's vertices to where they are when no animation plays. */
final class GltfPose {
  private final GltfFile file;
  private final GltfAccessors accessors;
  private final Map<Integer, Integer> parents = new HashMap<>();
  private final Map<Integer, Affine[]> skins = new HashMap<>();

  GltfPose(GltfFile file, GltfAccessors accessors) {
    this.file = file;
    this.accessors = accessors;
    for (int index = 0; index < file.nodes().size(); index++) {
      GltfNode node = file.nodes().get(index);
      for (Integer child : orEmpty(node == null ? null : node.children())) {
        parents.put(child, index);
      }
    }
  }

  /** Adds the morph targets by their default weights. */
  void morph(MeshPrimitive primitive, List<? extends Number> weights, double[] positions)
      throws IOException {
    List<Map<String, Integer>> targets = orEmpty(primitive.getTargets());
    for (int n = 0; n < Math.min(targets.size(), weights.size()); n++) {
      double weight = item(weights, n, "morph weight").doubleValue();
      Integer accessor = item(targets, n, "morph target").get("POSITION");
      if (weight != 0 && accessor != null) {
        double[] moves = requireLength(accessors.positions(accessor), positions.length);
        Arrays.setAll(positions, at -> positions[at] + weight * moves[at]);
      }
    }
  }

  static boolean hasJoints(MeshPrimitive primitive) {
    return primitive.getAttributes().containsKey("JOINTS_0");
  }

  /** Gives the positions in the scene. The joints alone place them, and not the mesh's own node. */
  double[] skin(MeshPrimitive primitive, int skin, double[] positions) throws IOException {
    Affine[] joints = joints(skin);
    Map<String, Integer> attributes = primitive.getAttributes();
    int count = positions.length / 3;
    double[] posed = new double[positions.length];
    double[] totals = new double[count];
    double[] moved = new double[3];
    for (int set = 0; attributes.containsKey("JOINTS_" + set); set++) {
      double[] indices = requireLength(accessors.fours(attributes.get("JOINTS_" + set)), 4 * count);
      double[] weights =
          requireLength(accessors.fours(attributes.get("WEIGHTS_" + set)), 4 * count);
      for (int n = 0; n < weights.length; n++) {
        if (weights[n] != 0) {
          joints[GltfAccessors.index(indices[n], joints.length)].apply(positions, n / 4 * 3, moved);
          totals[n / 4] += weights[n];
          for (int axis = 0; axis < 3; axis++) {
            posed[n / 4 * 3 + axis] += weights[n] * moved[axis];
          }
        }
      }
    }
    // Files round their weights, so the sum is not quite 1.
    Arrays.setAll(posed, at -> totals[at / 3] == 0 ? positions[at] : posed[at] / totals[at / 3]);
    return posed;
  }

  /** Whether a skin turns its faces inside out. */
  boolean mirrors(int skin) throws IOException {
    return Arrays.stream(joints(skin)).allMatch(Affine::mirrors);
  }

  private Affine[] joints(int index) throws IOException {
    Affine[] joints = skins.get(index);
    if (joints == null) {
      Skin skin = item(file.gltf().getSkins(), index, "skin");
      joints = new Affine[orEmpty(skin.getJoints()).size()];
      double[] binds =
          skin.getInverseBindMatrices() == null
              ? null
              : accessors.matrices(skin.getInverseBindMatrices());
      if (binds != null && binds.length < 16 * joints.length) {
        throw new IllegalArgumentException("skin " + index + " has fewer matrices than joints");
      }
      for (int n = 0; n < joints.length; n++) {
        Affine bind =
            binds == null
                ? Affine.IDENTITY
                : new Affine(Arrays.copyOfRange(binds, 16 * n, 16 * n + 16));
        joints[n] = inScene(item(skin.getJoints(), n, "joint")).after(bind);
      }
      skins.put(index, joints);
    }
    return joints;
  }

  private Affine inScene(int joint) {
    Affine transform = Affine.IDENTITY;
    int depth = 0;
    for (Integer index = joint; index != null; index = parents.get(index)) {
      if (++depth > GltfReader.MAX_DEPTH) {
        throw new IllegalArgumentException("joint " + joint + " is in a cycle or nested too deep");
      }
      transform = item(file.nodes(), index, "node").transform(index).after(transform);
    }
    return transform;
  }

  private static double[] requireLength(double[] numbers, int length) {
    if (numbers.length != length) {
      throw new IllegalArgumentException("its attributes differ in length");
    }
    return numbers;
  }
}
