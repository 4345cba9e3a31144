package dev.talus.jme;

import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import dev.talus.Hit;
import dev.talus.Rays;
import dev.talus.Snapshot;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The placements and movers round the camera, each a node with a geometry for each material. */
final class ShownTown extends TownWindow<MaterialParts, Node> {
  final Node node;
  private final IntFunction<Material> palette;

  ShownTown(
      Supplier<Snapshot> snapshots, JmeView view, IntFunction<Material> palette, BufferPool pool) {
    super(view, pool);
    this.palette = palette;
    node = new RaycastNode("town", snapshots, view, Rays.Target.TOWN, this::pick);
  }

  @Override
  MaterialParts convert(CentredMesh mesh, BufferPool.Loan loan) {
    return new MaterialParts(ShadedMesh.flat(mesh, view.textureSize), mesh.materials, loan);
  }

  @Override
  Node instantiate(MaterialParts parts) {
    return parts.instantiate(palette);
  }

  @Override
  void added(Node placed) {
    node.attachChild(placed);
  }

  @Override
  void removed(Node placed) {
    placed.removeFromParent();
  }

  private @Nullable Pick pick(Snapshot now, Hit hit) {
    Item item = item(hit.placement());
    // It may have been given another mesh since the last update.
    if (item == null || !now.placement(hit.placement()).orElseThrow().mesh().equals(item.mesh())) {
      return null;
    }
    Geometry geometry = MaterialParts.geometry(item.spatial, hit.material());
    return geometry == null ? null : Pick.onTown(geometry, hit, item.mesh());
  }
}
