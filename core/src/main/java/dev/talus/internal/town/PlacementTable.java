package dev.talus.internal.town;

import dev.talus.Collision;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Some placements of a town, column by column in the order of their ids, and the ids that were
 * removed meanwhile. Immutable. A town of 250,000 placements is a few arrays, not a million
 * objects.
 */
public final class PlacementTable {
  private final long revision;
  private final long firstId;

  /** None if they count up from the first. */
  private final long[] ids;

  private final int[] meshNumbers;
  private final PoseColumn poses;

  /** None if every row has just the common ones. */
  private final int[] layers;

  private final int commonLayers;
  private final byte[] collisions;
  private final NameColumn names;
  private final HistoryColumn histories;
  private final List<MeshSource> meshes;
  private final Map<MeshSource, Integer> numberOfMesh;
  private final Removals removed;

  /** For each mesh, its first row and one past its last. */
  private final int[] meshRows;

  /** Takes over the builder's arrays. */
  PlacementTable(long revision, TableBuilder built) {
    this.revision = revision;
    int rows = built.ids.length;
    firstId = rows == 0 ? 0 : built.ids[0];
    ids = rows > 0 && built.ids[rows - 1] - firstId == rows - 1 ? new long[0] : built.ids;
    meshNumbers = built.meshNumbers;
    poses = built.poses;
    int common = Arrays.stream(built.layers).reduce(-1, (a, b) -> a & b);
    commonLayers = common;
    layers = Arrays.stream(built.layers).allMatch(own -> own == common) ? new int[0] : built.layers;
    collisions = built.collisions;
    names = built.names.trimmed();
    histories = built.histories;
    meshes = List.copyOf(built.meshes);
    numberOfMesh = built.numberOfMesh;
    removed = built.removed.build();
    meshRows = new int[2 * meshes.size()];
    for (int row = 0; row < rows; row++) {
      meshRows[2 * meshNumbers[rows - 1 - row]] = rows - 1 - row;
      meshRows[2 * meshNumbers[row] + 1] = row + 1;
    }
  }

  /** The same placements in other poses. */
  PlacementTable(PlacementTable original, PoseColumn poses) {
    this.poses = poses;
    revision = original.revision;
    firstId = original.firstId;
    ids = original.ids;
    meshNumbers = original.meshNumbers;
    layers = original.layers;
    commonLayers = original.commonLayers;
    collisions = original.collisions;
    names = original.names;
    histories = original.histories;
    meshes = original.meshes;
    numberOfMesh = original.numberOfMesh;
    removed = original.removed;
    meshRows = original.meshRows;
  }

  /** The revision that made this table. Nothing in it changed later. */
  public long revision() {
    return revision;
  }

  public int rows() {
    return meshNumbers.length;
  }

  /** Negative if the table has no such placement. */
  public int rowOf(long id) {
    if (ids.length > 0) {
      return Arrays.binarySearch(ids, id);
    }
    return id >= firstId && id - firstId < rows() ? (int) (id - firstId) : -1;
  }

  /** Whether another table has the same placements in the same rows, whatever their poses. */
  @SuppressWarnings("ReferenceEquality") // Only such tables share this array.
  public boolean hasRowsOf(PlacementTable other) {
    return meshNumbers == other.meshNumbers;
  }

  public long id(int row) {
    return ids.length == 0 ? firstId + row : ids[row];
  }

  public PoseColumn poses() {
    return poses;
  }

  public int layers(int row) {
    return layers.length == 0 ? commonLayers : layers[row];
  }

  /** The layers that every row is on. */
  public int commonLayers() {
    return commonLayers;
  }

  public boolean isGround(int row) {
    return (collisions[row] & TableBuilder.GROUND) != 0;
  }

  public boolean isWall(int row) {
    return (collisions[row] & TableBuilder.WALL) != 0;
  }

  Collision collision(int row) {
    return !isWall(row) ? Collision.GROUND : isGround(row) ? Collision.BOTH : Collision.WALL;
  }

  String name(int row) {
    return names.get(row);
  }

  public History history(int row) {
    return histories.get(row);
  }

  IntStream rowsChangedAfter(long seen) {
    return histories.changedAfter(seen, rows());
  }

  /** A place among the {@link #meshes}. */
  public int meshNumber(int row) {
    return meshNumbers[row];
  }

  /** Each once, in the order of their first rows. */
  public List<MeshSource> meshes() {
    return meshes;
  }

  public MeshSource mesh(int row) {
    return meshes.get(meshNumbers[row]);
  }

  public PlacedMesh get(int row) {
    return new PlacedMesh(mesh(row), poses.get(row), collision(row), layers(row), name(row));
  }

  public Removals removed() {
    return removed;
  }

  /** This table's own source for a mesh, if a row that is not passed over has it. */
  Optional<MeshSource> inUse(MeshSource mesh, IntPredicate passedOver) {
    Integer number = numberOfMesh.get(mesh);
    for (int row = number == null ? 0 : meshRows[2 * number];
        number != null && row < meshRows[2 * number + 1];
        row++) {
      if (meshNumbers[row] == number && !passedOver.test(row)) {
        return Optional.of(meshes.get(number));
      }
    }
    return Optional.empty();
  }
}
