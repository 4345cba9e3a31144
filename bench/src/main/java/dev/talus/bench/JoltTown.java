package dev.talus.bench;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.Float3;
import com.github.stephengold.joltjni.IndexedTriangle;
import com.github.stephengold.joltjni.IndexedTriangleList;
import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.MeshShapeSettings;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.VertexList;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** A town as one static mesh in Jolt Physics, through jolt-jni for Linux on x86-64. */
final class JoltTown {
  private final VertexList vertices;
  private final IndexedTriangleList triangles;

  static {
    loadLibrary();
  }

  JoltTown(float[] corners) {
    vertices = new VertexList();
    triangles = new IndexedTriangleList();
    Welded mesh = new Welded(corners);
    double[] at = mesh.vertices;
    int[] indices = mesh.indices;
    vertices.resize(at.length / 3);
    for (int n = 0; n < at.length; n += 3) {
      vertices.set(n / 3, new Float3((float) at[n], (float) at[n + 1], (float) at[n + 2]));
    }
    triangles.resize(indices.length / 3);
    for (int n = 0; n < indices.length; n += 3) {
      try (IndexedTriangle triangle =
          new IndexedTriangle(indices[n], indices[n + 1], indices[n + 2])) {
        triangles.set(n / 3, triangle);
      }
    }
  }

  @SuppressWarnings("restricted") // Loading the peer's native library is the point.
  private static void loadLibrary() {
    try (InputStream in =
        Jolt.class.getResourceAsStream("/linux/x86-64/com/github/stephengold/libjoltjni.so")) {
      Path library = Files.createTempFile("libjoltjni", ".so");
      Files.copy(Objects.requireNonNull(in), library, StandardCopyOption.REPLACE_EXISTING);
      System.load(library.toString());
      Files.delete(library);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Jolt.registerDefaultAllocator();
    Jolt.newFactory();
    Jolt.registerTypes();
  }

  /** Fresh ones, since Jolt builds the shape of each only once. */
  MeshShapeSettings settings() {
    return new MeshShapeSettings(vertices, triangles);
  }

  PhysicsSystem system() {
    PhysicsSystem system = new PhysicsSystem();
    system.init(
        1,
        0,
        16,
        16,
        new MapObj2Bp(1, 1).add(0, 0),
        new ObjVsBpFilter(1, 1),
        new ObjVsObjFilter(1));
    var body = new BodyCreationSettings(settings(), new RVec3(), new Quat(), EMotionType.Static, 0);
    system.getBodyInterface().createAndAddBody(body, EActivation.DontActivate);
    system.optimizeBroadPhase();
    return system;
  }
}
