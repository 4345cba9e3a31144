package dev.talus.bench.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Meshes;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.scene.Town;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Embree in robust mode, with its best build quality. The terrain is triangles, quads or a grid,
 * and rays go singly or in packets. A town is one mesh, unless it is the instanced one.
 */
final class EmbreeRaycasts {
  private static final int[] PACKET_SIZES = {1, 4, 8, 16};
  private static final FunctionDescriptor CAST =
      FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS);

  private enum TerrainForm {
    NONE,
    TRIANGLES,
    QUADS,
    GRID
  }

  private record Layout(Scene scene, TerrainForm terrain) {}

  private static final Memo<Layout, MemorySegment> SCENES = new Memo<>(EmbreeRaycasts::build);

  private EmbreeRaycasts() {}

  static Map<String, Raycaster> forms(RayJob job, Segments segments) {
    MemorySegment rays = MemorySegment.ofArray(originsAndDirections(segments));
    int anyHit = job.stopsAtAnyHit() ? 1 : 0;
    Map<String, Raycaster> forms = new LinkedHashMap<>();
    for (TerrainForm terrain : TerrainForm.values()) {
      if (job.includesTerrain() == (terrain == TerrainForm.NONE)) {
        continue;
      }
      MemorySegment scene = SCENES.get(new Layout(job.scene(), terrain));
      for (int size : PACKET_SIZES) {
        CLibrary.Call cast = EmbreeDriver.function("cast" + size, CAST);
        forms.put(
            (terrain == TerrainForm.NONE ? "triangles" : terrain.name().toLowerCase(Locale.ROOT))
                + " by "
                + size,
            out -> cast.with(scene, rays, segments.count, anyHit, MemorySegment.ofArray(out)));
      }
    }
    return forms;
  }

  private static float[] originsAndDirections(Segments segments) {
    float[] rays = new float[6 * segments.count];
    for (int k = 0; k < segments.count; k++) {
      for (int axis = 0; axis < 3; axis++) {
        rays[6 * k + axis] = segments.from[axis][k];
        rays[6 * k + 3 + axis] = segments.delta(axis, k);
      }
    }
    return rays;
  }

  private static MemorySegment build(Layout layout) {
    MemorySegment scene = EmbreeDriver.newScene();
    Heightfield terrain = layout.scene.terrain();
    switch (layout.terrain) {
      case TRIANGLES -> EmbreeDriver.addMesh(scene, vertices(terrain), triangles(terrain.size), 3);
      case QUADS -> EmbreeDriver.addMesh(scene, vertices(terrain), quads(terrain.size), 4);
      case GRID -> EmbreeDriver.addGrid(scene, vertices(terrain), terrain.size);
      case NONE -> {}
    }
    Town town = layout.scene.town();
    if (layout.scene == Scene.INSTANCED) {
      MemorySegment house = EmbreeDriver.newScene();
      add(house, town.placements().getFirst().mesh());
      EmbreeDriver.commit(house);
      EmbreeDriver.addInstances(scene, house, transforms(town.placements()));
    } else if (!town.placements().isEmpty()) {
      add(scene, town.mergedMesh());
    }
    EmbreeDriver.commit(scene);
    return scene;
  }

  private static void add(MemorySegment scene, Mesh mesh) {
    EmbreeDriver.addMesh(scene, Meshes.floatVertices(mesh), mesh.triangles(), 3);
  }

  private static float[] vertices(Heightfield terrain) {
    FloatBuffer vertices = FloatBuffer.allocate(3 * terrain.heights.length);
    for (int j = 0; j < terrain.size; j++) {
      for (int i = 0; i < terrain.size; i++) {
        vertices
            .put(i * terrain.cell)
            .put(j * terrain.cell)
            .put(terrain.heights[j * terrain.size + i]);
      }
    }
    return vertices.array();
  }

  private static int[] triangles(int size) {
    IntBuffer indices = IntBuffer.allocate(6 * (size - 1) * (size - 1));
    for (int j = 0; j < size - 1; j++) {
      for (int i = 0; i < size - 1; i++) {
        int corner = j * size + i;
        indices.put(corner).put(corner + 1).put(corner + size);
        indices.put(corner + 1).put(corner + size + 1).put(corner + size);
      }
    }
    return indices.array();
  }

  /** Embree folds a quad between its second and fourth corners. */
  private static int[] quads(int size) {
    IntBuffer indices = IntBuffer.allocate(4 * (size - 1) * (size - 1));
    for (int j = 0; j < size - 1; j++) {
      for (int i = 0; i < size - 1; i++) {
        int corner = j * size + i;
        indices.put(corner).put(corner + 1).put(corner + size + 1).put(corner + size);
      }
    }
    return indices.array();
  }

  private static float[] transforms(List<Placement> placements) {
    FloatBuffer rows = FloatBuffer.allocate(12 * placements.size());
    for (Placement placement : placements) {
      float cosine = (float) Math.cos(Math.toRadians(placement.turn()));
      float sine = (float) Math.sin(Math.toRadians(placement.turn()));
      rows.put(new float[] {cosine, -sine, 0, (float) placement.x()});
      rows.put(new float[] {sine, cosine, 0, (float) placement.y()});
      rows.put(new float[] {0, 0, 1, (float) placement.z()});
    }
    return rows.array();
  }
}
