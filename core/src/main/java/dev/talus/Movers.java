package dev.talus;

import dev.talus.internal.geometry.Pose;
import dev.talus.internal.index.MeshIndex;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.town.MoverTable;
import org.jspecify.annotations.Nullable;

/**
 * Meshes that move every tick, such as doors, lifts and vehicles. They live in this process's
 * memory and are never stored.
 *
 * {@snippet :
 * Movers movers = Movers.create();
 * long lift = movers.add(Placement.of(Mesh.box(4, 4, 0.2)).at(20, 20, 5));
 * movers.move(lift, 20, 20, 5.5);
 * try (Snapshot now = world.snapshot(movers)) {
 *   float floor = now.ground(Probe.collisionDown(), 20, 20);
 * }
 * }
 *
 * <p>Any thread may call these methods. Lengths are metres. A method throws {@link
 * IllegalArgumentException}, and changes nothing, for an unknown id, a number that is not finite, a
 * position beyond ±10<sup>9</sup> m, a quaternion of no length, or fewer vectors than ids.
 *
 * @see World#snapshot(Movers)
 */
public final class Movers {
  private final MoverTable table = new MoverTable();
  private @Nullable TableIndex index;

  private Movers() {}

  /** A set with no mover in it. It may serve any number of worlds. */
  public static Movers create() {
    return new Movers();
  }

  /**
   * Whether an id that a query gave is a mover's, and not a stored placement's or {@link
   * Placement#NONE}.
   */
  public static boolean isMover(long id) {
    return MoverTable.isMover(id);
  }

  /**
   * Adds a mover, and returns an id that no other of this set and no stored placement will ever
   * have. The mesh is indexed now, once for all its movers.
   *
   * @throws IllegalArgumentException also if the placed mesh is over 32,768 m across
   */
  public long add(Placement placement) {
    MeshIndex.of(placement.placed.mesh()).prepare(placement.placed.pose());
    synchronized (this) {
      return table.add(placement.placed);
    }
  }

  /** Removes a mover. Snapshots that were taken before still have it. */
  public synchronized void remove(long id) {
    table.remove(id);
  }

  /** Puts a mover's origin at a position. Its rotation stays. */
  public synchronized void move(long id, double x, double y, double z) {
    Pose.requirePosition(x, y, z);
    table.setPosition(id, x, y, z);
  }

  /**
   * Puts a mover at a position, with the rotation of a quaternion as in {@link
   * Placement#withRotation}.
   */
  public synchronized void move(
      long id, double x, double y, double z, double qx, double qy, double qz, double qw) {
    Pose.requirePosition(x, y, z);
    table.setRotation(id, qx, qy, qz, qw);
    table.setPosition(id, x, y, z);
  }

  /**
   * Moves many at once, each to the position with its index. No snapshot has only some of the
   * moves. It is fastest in the order of the ids.
   */
  public synchronized void move(long[] ids, Vectors positions) {
    table.move(ids, positions.view, null);
  }

  /**
   * Moves and rotates many at once, likewise. The quaternions may be {@linkplain Vectors#yUp y-up},
   * but a mover's mesh is always in Talus's axes before it is rotated.
   */
  public synchronized void move(long[] ids, Vectors positions, Vectors quaternions) {
    table.move(ids, positions.view, quaternions.view);
  }

  /** A mover as it is now. */
  public synchronized Placement placement(long id) {
    return new Placement(table.get(id));
  }

  /** How many movers there are. */
  public synchronized int size() {
    return table.size();
  }

  /** The movers as they are now, unchanged by later moves. */
  synchronized TableIndex freeze() {
    index = TableIndex.ofMovers(table.freeze(), index);
    return index;
  }
}
