package dev.talus.internal.town;

import dev.talus.internal.batch.VectorView;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Rotation;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Movers, whose poses change in place. {@link #freeze} gives a table that stays as it is. For one
 * thread at a time.
 */
public final class MoverTable {
  /** Far above any stored placement's id. */
  private static final long FIRST_ID = 1L << 62;

  /** A position's three numbers and a quaternion's four. */
  private static final int POSE = 7;

  /** The movers as they were at the last freeze. */
  private PlacementTable frozen = new TableBuilder(0).build(0);

  /** The poses of those rows now. */
  private PoseColumn poses = frozen.poses();

  /** Whether the frozen table shares the poses, which must then be copied before they change. */
  private boolean shared = true;

  private final BitSet removed = new BitSet();
  private final SequencedMap<Long, PlacedMesh> added = new LinkedHashMap<>();
  private long nextId = FIRST_ID;
  private int lastRow;

  /** A copy of a batch's poses, so that what is stored is what was checked. */
  private double[][] staged = new double[POSE][0];

  public static boolean isMover(long id) {
    return id >= FIRST_ID;
  }

  public long add(PlacedMesh placed) {
    placed.requireWithinLimits();
    added.put(nextId, placed);
    return nextId++;
  }

  public void remove(long id) {
    if (added.remove(id) == null) {
      removed.set(row(id));
    }
  }

  public int size() {
    return frozen.rows() - removed.cardinality() + added.size();
  }

  public PlacedMesh get(long id) {
    PlacedMesh recent = added.get(id);
    return recent != null ? recent : frozen.get(row(id)).with(poses.get(row(id)));
  }

  /** Moves and perhaps rotates many, or throws and changes none. */
  public void move(long[] ids, VectorView to, @Nullable VectorView turns) {
    int vectors = turns == null ? to.size() : Math.min(to.size(), turns.quaternions());
    if (vectors < ids.length) {
      throw new IllegalArgumentException(
          "there are %d ids, but vectors for only %d".formatted(ids.length, vectors));
    }
    VectorView.requireAccess(to);
    VectorView.requireAccess(turns);
    if (staged[0].length < ids.length) {
      staged = new double[POSE][ids.length + ids.length / 4];
    }
    stage(to, 0, ids.length);
    if (turns != null) {
      stage(turns, 3, ids.length);
      turns.w().read(0, ids.length, staged[6]);
    }
    double[][] p = staged;
    move(ids, p[0], p[1], p[2], turns != null, p[3], p[4], p[5], p[6]);
  }

  private void stage(VectorView vectors, int first, int count) {
    vectors.x.read(0, count, staged[first]);
    vectors.y.read(0, count, staged[first + 1]);
    vectors.z.read(0, count, staged[first + 2]);
  }

  private void move(
      long[] ids,
      double[] xs,
      double[] ys,
      double[] zs,
      boolean rotate,
      double[] qx,
      double[] qy,
      double[] qz,
      double[] qw) {
    for (int k = 0; k < ids.length; k++) {
      if (!isRecent(ids[k])) {
        var _ = row(ids[k]);
      }
      Pose.requirePosition(xs[k], ys[k], zs[k]);
    }
    for (int k = 0; rotate && k < ids.length; k++) {
      var _ = Rotation.length(qx[k], qy[k], qz[k], qw[k]);
    }
    for (int k = 0; k < ids.length; k++) {
      if (rotate) {
        setRotation(ids[k], qx[k], qy[k], qz[k], qw[k]);
      }
      setPosition(ids[k], xs[k], ys[k], zs[k]);
    }
  }

  /** The caller has checked the position. */
  public void setPosition(long id, double x, double y, double z) {
    if (isRecent(id)) {
      added.put(id, get(id).with(get(id).pose().at(x, y, z)));
    } else {
      writablePoses().setPosition(row(id), x, y, z);
    }
  }

  /** The caller has checked the quaternion, which need not have unit length. */
  public void setRotation(long id, double x, double y, double z, double w) {
    if (isRecent(id)) {
      added.put(id, get(id).with(get(id).pose().with(Rotation.ofQuaternion(x, y, z, w))));
    } else {
      double length = Rotation.length(x, y, z, w);
      writablePoses().setRotation(row(id), x / length, y / length, z / length, w / length);
    }
  }

  private boolean isRecent(long id) {
    return !added.isEmpty() && added.containsKey(id);
  }

  /** Callers mostly go through their movers in order, which then needs no search. */
  private int row(long id) {
    if (!isAt(lastRow, id)) {
      lastRow = isAt(lastRow + 1, id) ? lastRow + 1 : frozen.rowOf(id);
    }
    if (lastRow < 0 || removed.get(lastRow)) {
      throw new IllegalArgumentException("there is no mover " + id);
    }
    return lastRow;
  }

  private boolean isAt(int row, long id) {
    return row >= 0 && row < frozen.rows() && frozen.id(row) == id;
  }

  private PoseColumn writablePoses() {
    if (shared) {
      poses = poses.copy();
      shared = false;
    }
    return poses;
  }

  /** The movers as they are now. It is the same table as last time if nothing has changed. */
  public PlacementTable freeze() {
    if (!added.isEmpty() || !removed.isEmpty()) {
      TableBuilder table = new TableBuilder(size());
      for (int row = removed.nextClearBit(0);
          row < frozen.rows();
          row = removed.nextClearBit(row + 1)) {
        table.add(frozen, poses, row);
      }
      added.forEach((id, placed) -> table.add(id, placed, History.NONE));
      added.clear();
      removed.clear();
      frozen = table.build(0);
      poses = frozen.poses();
    } else if (!shared) {
      frozen = new PlacementTable(frozen, poses);
    }
    shared = true;
    return frozen;
  }
}
