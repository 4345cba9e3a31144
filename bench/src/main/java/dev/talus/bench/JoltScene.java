package dev.talus.bench;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BodyFilter;
import com.github.stephengold.joltjni.BroadPhaseLayerFilter;
import com.github.stephengold.joltjni.HeightFieldShapeSettings;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.ObjectLayerFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.ShapeFilter;
import com.github.stephengold.joltjni.ShapeSettings;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;

/**
 * The standard terrain as Jolt's height field, alone or with the town as one mesh. Jolt has y up,
 * so our (x, y, z) is its (x, z, -y), which also turns our anti fold into the only one that it has.
 */
final class JoltScene {
  /** First, since it loads the native library. */
  private static final JoltTown TOWN = new JoltTown(upright(Town.of(Town.HOUSES).corners));

  static final PhysicsSystem BARE = system(terrain());
  static final PhysicsSystem BUILT = system(terrain(), TOWN.settings());

  static final BroadPhaseLayerFilter ANY_LAYER = new BroadPhaseLayerFilter();
  static final ObjectLayerFilter ANY_OBJECT = new ObjectLayerFilter();
  static final BodyFilter ANY_BODY = new BodyFilter();
  static final ShapeFilter ANY_SHAPE = new ShapeFilter();

  private JoltScene() {}

  private static float[] upright(float[] corners) {
    float[] turned = corners.clone();
    for (int n = 0; n < corners.length; n += 3) {
      turned[n + 1] = corners[n + 2];
      turned[n + 2] = -corners[n + 1];
    }
    return turned;
  }

  private static ShapeSettings terrain() {
    Scene scene = Scene.of(1025);
    int size = scene.size;
    float[] rows = new float[size * size];
    for (int j = 0; j < size; j++) {
      System.arraycopy(scene.heights, j * size, rows, (size - 1 - j) * size, size);
    }
    return new HeightFieldShapeSettings(rows, new Vec3(0, 0, 1 - size), new Vec3(1, 1, 1), size);
  }

  private static PhysicsSystem system(ShapeSettings... shapes) {
    PhysicsSystem system = new PhysicsSystem();
    var layers = new MapObj2Bp(1, 1).add(0, 0);
    system.init(shapes.length, 0, 16, 16, layers, new ObjVsBpFilter(1, 1), new ObjVsObjFilter(1));
    for (ShapeSettings shape : shapes) {
      var body = new BodyCreationSettings(shape, new RVec3(), new Quat(), EMotionType.Static, 0);
      system.getBodyInterface().createAndAddBody(body, EActivation.DontActivate);
    }
    system.optimizeBroadPhase();
    return system;
  }

  /** Fails unless all but a share of some answers agree with ours, and says how many do. */
  static void requireAgreement(String what, long different, int all, double share) {
    System.err.println("Jolt and Talus differ on " + different + " of " + all + " " + what);
    if (different > share * all) {
      throw new IllegalStateException("Jolt and Talus differ on too many " + what);
    }
  }
}
