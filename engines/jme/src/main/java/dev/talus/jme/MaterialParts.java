package dev.talus.jme;

import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Triangles as one mesh for each of their materials. The meshes share their vertices. */
final class MaterialParts {
  private final int[] materials;
  private final Mesh[] meshes;

  MaterialParts(ShadedMesh source, int[] triangleMaterials, BufferPool.Loan loan) {
    BitSet used = new BitSet();
    Arrays.stream(triangleMaterials).forEach(used::set);
    materials = used.stream().toArray();
    VertexBuffer[] vertices = {
      loan.floats(VertexBuffer.Type.Position, 3, source.positions),
      loan.floats(VertexBuffer.Type.Normal, 3, source.normals),
      loan.floats(VertexBuffer.Type.TexCoord, 2, source.texCoords)
    };
    BoundingBox bound = new BoundingBox();
    int[][] triangles = sort(source.triangles, triangleMaterials);
    meshes = new Mesh[materials.length];
    for (int part = 0; part < meshes.length; part++) {
      meshes[part] = loan.mesh(triangles[part], vertices);
      if (part == 0) {
        bound.computeFromPoints(meshes[part].getFloatBuffer(VertexBuffer.Type.Position));
      }
      meshes[part].setBound(bound.clone(null));
    }
  }

  /** Each part's triangles, in the order that they had. */
  private int[][] sort(int[] triangles, int[] triangleMaterials) {
    int[] sizes = new int[materials.length];
    for (int material : triangleMaterials) {
      sizes[Arrays.binarySearch(materials, material)] += 3;
    }
    int[][] parts = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int triangle = triangleMaterials.length - 1; triangle >= 0; triangle--) {
      int part = Arrays.binarySearch(materials, triangleMaterials[triangle]);
      sizes[part] -= 3;
      System.arraycopy(triangles, 3 * triangle, parts[part], sizes[part], 3);
    }
    return parts;
  }

  /** A new node with a geometry for each part. */
  Node instantiate(IntFunction<Material> palette) {
    Node node = new Node();
    for (int part = 0; part < meshes.length; part++) {
      String name = name(materials[part]);
      Material material =
          Objects.requireNonNull(palette.apply(materials[part]), () -> "null given for " + name);
      Geometry geometry = new Geometry(name, meshes[part], material);
      if (material.isTransparent()) {
        geometry.setQueueBucket(Bucket.Transparent);
      }
      node.attachChild(geometry);
    }
    return node;
  }

  /** The geometry for a material in a node from {@link #instantiate}, if it has one. */
  static @Nullable Geometry geometry(Node node, int material) {
    return node.getChild(name(material)) instanceof Geometry geometry ? geometry : null;
  }

  private static String name(int material) {
    return "material_" + material;
  }
}
