package dev.talus.bench.peer;

import com.github.stephengold.joltjni.MeshShapeSettings;
import com.github.stephengold.joltjni.ShapeResult;
import dev.talus.Placement;
import dev.talus.bench.harness.Trial;
import dev.talus.bench.scene.Town;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Jolt building the BVHs of a town, from meshes that are in its own lists already. */
public final class JoltIndexing {
  private final List<JoltMesh> fastest;

  /**
   * Tries the town as one mesh and, if it has several, mesh by mesh. The tree over the meshes that
   * the second would need is left out, in Jolt's favour.
   */
  public JoltIndexing(Town town) {
    Map<String, List<JoltMesh>> forms = new LinkedHashMap<>();
    forms.put("one mesh", List.of(new JoltMesh(town.mergedMesh())));
    if (town.placements().size() > 1) {
      forms.put(
          "a mesh a building",
          town.placements().stream().map(Placement::mesh).map(JoltMesh::new).toList());
    }
    fastest = Trial.fastest("Jolt's indexing", forms, JoltIndexing::build);
  }

  public void build() {
    build(fastest);
  }

  private static void build(List<JoltMesh> meshes) {
    for (JoltMesh mesh : meshes) {
      try (MeshShapeSettings settings = mesh.settings();
          ShapeResult shape = settings.create()) {
        if (!shape.isValid()) {
          throw new IllegalStateException("Jolt refuses a mesh: " + shape.getError());
        }
      }
    }
  }
}
