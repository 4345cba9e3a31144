package dev.talus.bench.peer;

import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.PhysicsSystem;

/** Physics systems for static bodies. */
public final class JoltSystems {
  private JoltSystems() {}

  /** With the one object layer 0. */
  public static PhysicsSystem empty(int maxBodies) {
    JoltLibrary.load();
    PhysicsSystem system = new PhysicsSystem();
    var layers = new MapObj2Bp(1, 1).add(0, 0);
    system.init(maxBodies, 0, 16, 16, layers, new ObjVsBpFilter(1, 1), new ObjVsObjFilter(1));
    return system;
  }
}
