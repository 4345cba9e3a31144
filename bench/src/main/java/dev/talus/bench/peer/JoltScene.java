package dev.talus.bench.peer;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BodyFilter;
import com.github.stephengold.joltjni.BroadPhaseLayerFilter;
import com.github.stephengold.joltjni.HeightFieldShapeSettings;
import com.github.stephengold.joltjni.ObjectLayerFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.ShapeFilter;
import com.github.stephengold.joltjni.ShapeSettings;
import com.github.stephengold.joltjni.StaticCompoundShapeSettings;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Town;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A scene as static bodies in Jolt Physics. Jolt has y up, so our (x, y, z) is its (x, z, -y),
 * which also turns our anti fold into the only one that its height field has.
 */
final class JoltScene {
  static {
    JoltLibrary.load();
  }

  static final BroadPhaseLayerFilter ANY_LAYER = new BroadPhaseLayerFilter();
  static final ObjectLayerFilter ANY_OBJECT = new ObjectLayerFilter();
  static final BodyFilter ANY_BODY = new BodyFilter();
  static final ShapeFilter ANY_SHAPE = new ShapeFilter();

  /** The usual ways of giving Jolt a town. In the last two, equal meshes share one shape. */
  private enum TownForm {
    ONE_MESH,
    COMPOUND,
    BODIES
  }

  private record Layout(Scene scene, boolean withTerrain, TownForm town) {}

  private static final Memo<Layout, PhysicsSystem> SYSTEMS = new Memo<>(JoltScene::build);
  private static final Memo<Heightfield, ShapeSettings> TERRAINS = new Memo<>(JoltScene::terrain);
  private static final Memo<Mesh, ShapeSettings> SHAPES =
      new Memo<>(mesh -> new JoltMesh(mesh).settings());

  private JoltScene() {}

  /** The scene in each form that suits it, by name. The instanced town is never one mesh. */
  static Map<String, PhysicsSystem> forms(Scene scene, boolean withTerrain) {
    Map<String, PhysicsSystem> forms = new LinkedHashMap<>();
    boolean several = scene.town().placements().size() > 1;
    for (TownForm form : TownForm.values()) {
      if (form == TownForm.ONE_MESH ? scene != Scene.INSTANCED : several) {
        forms.put(
            form.name().toLowerCase(Locale.ROOT).replace('_', ' '),
            SYSTEMS.get(new Layout(scene, withTerrain, form)));
      }
    }
    return forms;
  }

  private static PhysicsSystem build(Layout layout) {
    Town town = layout.scene.town();
    PhysicsSystem system = JoltSystems.empty(town.placements().size() + 1);
    if (layout.withTerrain) {
      add(system, TERRAINS.get(layout.scene.terrain()), new Vec3(), new Quat());
    }
    if (!town.placements().isEmpty()) {
      switch (layout.town) {
        case ONE_MESH -> add(system, SHAPES.get(town.mergedMesh()), new Vec3(), new Quat());
        case COMPOUND -> add(system, compound(town), new Vec3(), new Quat());
        case BODIES ->
            town.placements()
                .forEach(each -> add(system, SHAPES.get(each.mesh()), position(each), turn(each)));
      }
    }
    system.optimizeBroadPhase();
    return system;
  }

  private static void add(PhysicsSystem system, ShapeSettings shape, Vec3 at, Quat turn) {
    RVec3 position = new RVec3(at.getX(), at.getY(), at.getZ());
    var body = new BodyCreationSettings(shape, position, turn, EMotionType.Static, 0);
    system.getBodyInterface().createAndAddBody(body, EActivation.DontActivate);
  }

  private static ShapeSettings compound(Town town) {
    StaticCompoundShapeSettings compound = new StaticCompoundShapeSettings();
    for (Placement placement : town.placements()) {
      compound.addShape(position(placement), turn(placement), SHAPES.get(placement.mesh()));
    }
    return compound;
  }

  private static Vec3 position(Placement placement) {
    return new Vec3((float) placement.x(), (float) placement.z(), (float) -placement.y());
  }

  private static Quat turn(Placement placement) {
    double half = Math.toRadians(placement.turn()) / 2;
    return new Quat(0, (float) Math.sin(half), 0, (float) Math.cos(half));
  }

  private static ShapeSettings terrain(Heightfield terrain) {
    int size = terrain.size;
    float[] rows = new float[size * size];
    for (int j = 0; j < size; j++) {
      System.arraycopy(terrain.heights, j * size, rows, (size - 1 - j) * size, size);
    }
    return new HeightFieldShapeSettings(
        rows, new Vec3(0, 0, -terrain.extent()), new Vec3(terrain.cell, 1, terrain.cell), size);
  }
}
