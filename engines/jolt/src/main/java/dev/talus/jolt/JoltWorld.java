package dev.talus.jolt;

import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.readonly.RVec3Arg;
import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A world's terrain and stored placements, as static bodies of a Jolt physics system. Movers get no
 * bodies. Jolt has y up: after the origin is subtracted, Talus's (x, y, z) is Jolt's (x, z, -y).
 *
 * {@snippet :
 * JoltWorld ground = JoltWorld.create(system, NON_MOVING);
 * // In every tick:
 * try (Snapshot now = world.snapshot()) {
 *   ground.update(now);
 * }
 * system.update(1 / 60f, 1, allocator, jobs);
 * }
 *
 * <p>Call {@link #update}, {@link #setRegion} and {@link #close} from one thread at a time, between
 * the system's steps. At all other times any thread may call the rest, such as a contact
 * listener's. The bodies belong to this object, so do not remove them yourself.
 */
public final class JoltWorld implements AutoCloseable {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final int TERRAIN_LAYER = 1;
  private static final int MAX_OBJECT_LAYER = 65_534;

  private final JoltOptions options;
  private final StaticBodies bodies;
  private final JoltLifter lifter;
  private final TerrainBodies terrain;
  private final TownBodies town;

  private Box region = Box.of(-INFINITY, -INFINITY, INFINITY, INFINITY);
  private boolean regionMoved;
  private Cursor seen = Cursor.NONE;
  private boolean closed;

  private JoltWorld(PhysicsSystem system, int objectLayer, JoltOptions options) {
    this.options = options;
    bodies = new StaticBodies(system, objectLayer, options.origin);
    lifter = new JoltLifter(system, options.origin);
    terrain = new TerrainBodies(bodies, lifter, options);
    town = new TownBodies(bodies, options);
  }

  /** As {@link #create(PhysicsSystem, int, JoltOptions)}, with the default options. */
  public static JoltWorld create(PhysicsSystem system, int objectLayer) {
    return create(system, objectLayer, JoltOptions.defaults());
  }

  /**
   * An adapter that has no bodies until its first {@link #update}.
   *
   * @param system one whose {@code init} has been called
   * @param objectLayer the system's object layer for things that do not move
   * @throws IllegalArgumentException if the layer is not from 0 to 65,534
   */
  public static JoltWorld create(PhysicsSystem system, int objectLayer, JoltOptions options) {
    if (objectLayer < 0 || objectLayer > MAX_OBJECT_LAYER) {
      throw new IllegalArgumentException("Jolt has no object layer " + objectLayer);
    }
    return new JoltWorld(system, objectLayer, options);
  }

  /**
   * From the next {@link #update} on, keeps bodies only for the placements that reach into a box of
   * the world, and for the tiles above or below it. At first there is no such limit.
   */
  public void setRegion(Box box) {
    regionMoved |= !Objects.requireNonNull(box).equals(region);
    region = box;
  }

  /**
   * Makes the bodies match a snapshot, wakes what sleeps where they changed, and lifts the dynamic
   * bodies that raised ground would bury. It redoes only what changed since the last call, and
   * keeps no hold on the snapshot. That may be of any revision of any world. If this throws, the
   * next call builds everything again.
   *
   * @throws IllegalArgumentException if the region has over 65,536 tiles, cells of under 1 cm, a
   *     height over 65,536 m from the origin's, or in single precision, terrain that far from the
   *     origin along x or y
   * @throws IllegalStateException if the system has no room for the bodies, or this or the snapshot
   *     is closed
   */
  public void update(Snapshot now) {
    if (closed) {
      throw new IllegalStateException("this JoltWorld is closed");
    }
    Cursor cursor = now.cursor();
    if (cursor.equals(seen) && !regionMoved) {
      return;
    }
    // Changes that start afresh would read every stored page, also outside the region.
    Changes changes = now.descendsFrom(seen) ? now.changedSince(seen) : null;
    seen = Cursor.NONE;
    try {
      apply(now, changes);
    } finally {
      lifter.endUpdate();
      bodies.settle();
    }
    seen = cursor;
    regionMoved = false;
  }

  private void apply(Snapshot now, @Nullable Changes changes) {
    if ((options.layers & TERRAIN_LAYER) != 0) {
      if (changes == null) {
        terrain.reload(now, region);
      } else {
        terrain.update(now, changes, regionMoved ? region : null);
      }
    }
    if (changes == null || regionMoved) {
      town.reload(now, region);
    } else if (changes.townChanged()) {
      town.update(now, changes, region);
    }
  }

  /** Whether a body's id is that of a tile of the terrain. */
  public boolean isTerrain(int bodyId) {
    return terrain.has(bodyId);
  }

  /** The id of a body's placement; {@link Placement#NONE} for the terrain and for other bodies. */
  public long placementOf(int bodyId) {
    return town.placementOf(bodyId);
  }

  /**
   * The id of a placement's body, if it has one. It stays the same for as long as only the
   * placement's position and rotation change.
   */
  public OptionalInt bodyOf(long placementId) {
    return town.bodyOf(placementId);
  }

  /** A position and altitude of the world, in Jolt's coordinates. */
  public RVec3 toJolt(double x, double y, double z) {
    return options.origin.toJolt(x, y, z);
  }

  /** A point of Jolt's as the world's x, y and z, in a new array. */
  public double[] toTalus(RVec3Arg point) {
    return options.origin.toTalus(point);
  }

  /**
   * Removes the bodies and frees their shapes. Call it before the system is closed. Closing again
   * does nothing.
   */
  @Override
  public void close() {
    closed = true;
    terrain.clear();
    town.clear();
  }
}
