package dev.talus.internal.town;

import dev.talus.Collision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills a {@link PlacementTable} of a known number of rows, in the order of their ids. */
public final class TableBuilder {
  static final int GROUND = 1;
  static final int WALL = 2;

  final long[] ids;
  final int[] meshNumbers;
  final PoseColumn poses;
  final int[] layers;
  final byte[] collisions;
  final NameColumn names;
  final HistoryColumn histories = new HistoryColumn();
  final List<MeshSource> meshes = new ArrayList<>();
  final Map<MeshSource, Integer> numberOfMesh = new HashMap<>();
  final Removals.Builder removed = new Removals.Builder();
  private int count;

  public TableBuilder(int rows) {
    ids = new long[rows];
    meshNumbers = new int[rows];
    poses = new PoseColumn(rows);
    layers = new int[rows];
    collisions = new byte[rows];
    names = new NameColumn(rows);
  }

  public void add(long id, PlacedMesh placed, History history) {
    poses.set(count, placed.pose());
    addRest(id, placed.mesh(), placed.collision(), placed.layers(), placed.name(), history);
  }

  /** Copies a row of another table, with its pose from a column that has the same rows. */
  void add(PlacementTable from, PoseColumn fromPoses, int row) {
    poses.copy(fromPoses, row, count);
    addRest(
        from.id(row),
        from.mesh(row),
        from.collision(row),
        from.layers(row),
        from.name(row),
        from.history(row));
  }

  private void addRest(
      long id, MeshSource mesh, Collision collision, int inLayers, String name, History history) {
    ids[count] = id;
    meshNumbers[count] =
        numberOfMesh.computeIfAbsent(
            mesh,
            _ -> {
              meshes.add(mesh);
              return meshes.size() - 1;
            });
    layers[count] = inLayers;
    collisions[count] =
        (byte)
            ((collision == Collision.WALL ? 0 : GROUND)
                | (collision == Collision.GROUND ? 0 : WALL));
    names.add(count, name);
    histories.add(count++, history);
  }

  /** These too come in the order of their ids. */
  public void addRemoved(long id, History history) {
    removed.add(id, history);
  }

  /** Notes that removals of a revision, and of earlier ones, are left out. */
  public void forgetRemovedUpTo(long revision) {
    removed.forgetUpTo(revision);
  }

  /** Every row has been added. */
  public PlacementTable build(long revision) {
    return new PlacementTable(revision, this);
  }
}
