package dev.talus.internal.walk;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/**
 * The faces around one stride that matter to a walker: every face of a wall mesh, and the up-facing
 * faces of a ground mesh. Their x and y are measured from the stride's start, and z is the world's.
 */
final class NearbyFaces {
  /** A face is the x, y and z of three corners, and then of a normal as long as twice its area. */
  static final int DOUBLES = 12;

  static final int NORMAL = 9;

  /** A face whose unit normal has less than this for its z is a wall, even if it leans. */
  static final double LEANING = 0.2;

  double originX;
  double originY;
  int count;
  double[] faces = new double[64 * DOUBLES];
  long[] ids = new long[64];

  /** Whether each face can be stood on. */
  boolean[] floors = new boolean[64];

  /** The id of a placement that the body at hand does not see. */
  long ignored;

  /** The first face of each part that is near. */
  private long[] parts = new long[16];

  private int layers;
  private final Transform transform = new Transform();
  private final BoxBuilder column = new BoxBuilder();
  private final BoxBuilder inMesh = new BoxBuilder();
  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal triangles = new BvhTraversal();

  /** Scratch for the altitudes at which a vertical line crosses the floors. */
  float[] altitudes = new float[64 + 8 * FacePack.LANES];

  FaceKernels kernels = Dispatch.forBatch().faces();

  private TownIndex town = TownIndex.EMPTY;

  void use(TownIndex town, int layers) {
    this.layers = layers;
    this.town = town;
    kernels = Dispatch.forBatch().faces();
    placements.prepare();
    triangles.prepare();
  }

  /** Lets go of the town, which a pool must not keep alive. */
  void forget() {
    town = TownIndex.EMPTY;
    placements.forget();
    triangles.forget();
  }

  /** Finds at least the faces that come within {@code reach} of a position, below a height. */
  void gather(double x, double y, double reach, double top) {
    originX = x;
    originY = y;
    count = 0;
    int found = 0;
    for (int number = 0; number < town.tables(); number++) {
      TableIndex table = town.table(number);
      placements.inBox(
          table.bvh,
          column
              .clear()
              .add(x - reach, y - reach, table.bvh.bottom())
              .add(x + reach, y + reach, Math.min(top, table.bvh.top())));
      for (int item = placements.next(); item != BvhTraversal.DONE; item = placements.next()) {
        int row = table.row(item);
        if (town.sees(number, row, layers, ignored)) {
          insert(TownIndex.face(number, item, 0), found++);
        }
      }
    }
    for (int n = 0; n < found; n++) {
      gather(town.tableOf(parts[n]), TownIndex.item(parts[n]), reach, top);
    }
  }

  /** In order, so that no walk depends on the edits or the moves that led to the town. */
  private void insert(long part, int size) {
    if (size == parts.length) {
      parts = Arrays.copyOf(parts, 2 * size);
    }
    int at = size;
    for (; at > 0 && town.precedes(part, parts[at - 1]); at--) {
      parts[at] = parts[at - 1];
    }
    parts[at] = part;
  }

  private void gather(TableIndex table, int item, double reach, double top) {
    int row = table.row(item);
    MeshPart part = table.part(item);
    table.transform(item, transform);
    if (table.table.poses().isUpright(row)) {
      // Only a circle matters, so the square around it need not be turned.
      double x = transform.meshX(originX, originY, top);
      double y = transform.meshY(originX, originY, top);
      double half = reach * transform.unitsAMetre();
      inMesh
          .clear()
          .add(x - half, y - half, Double.NEGATIVE_INFINITY)
          .add(x + half, y + half, transform.meshZ(originX, originY, top));
    } else {
      // A column as tall as the whole town would, once tilted, hold every triangle.
      transform.enclose(part.mesh.bounds(), column.clear());
      double low = Math.min(top, column.min(2));
      double high = Math.min(top, column.max(2));
      column
          .clear()
          .add(originX - reach, originY - reach, low)
          .add(originX + reach, originY + reach, high);
      transform.encloseInMesh(column, inMesh.clear());
    }
    triangles.inBox(part.bvh(), inMesh);
    for (int face = triangles.nextTriangle();
        face != BvhTraversal.DONE;
        face = triangles.nextTriangle()) {
      add(table.table, row, part.mesh, face);
    }
  }

  private void add(PlacementTable table, int row, TriangleMesh mesh, int triangle) {
    if (count == floors.length) {
      faces = Arrays.copyOf(faces, 2 * faces.length);
      ids = Arrays.copyOf(ids, 2 * count);
      floors = Arrays.copyOf(floors, 2 * count);
      altitudes = new float[2 * count + 8 * FacePack.LANES];
    }
    double[] f = faces;
    int at = count * DOUBLES;
    mesh.corners(triangle, transform, originX, originY, 0, f, at);
    Triangles.areaNormal(f, at, at + 3, at + 6, f, at + NORMAL);
    int facing = Triangles.facing(f, at + NORMAL);
    f[at + NORMAL + 2] = facing == 0 ? 0 : f[at + NORMAL + 2];
    floors[count] = table.isGround(row) && facing > 0;
    ids[count] = table.id(row);
    count += table.isWall(row) || floors[count] ? 1 : 0;
  }

  /** One coordinate of a face's unit normal. */
  double normal(int face, int axis) {
    int at = face * DOUBLES + NORMAL;
    double x = faces[at];
    double y = faces[at + 1];
    double z = faces[at + 2];
    return faces[at + axis] / Math.sqrt(x * x + y * y + z * z);
  }

  /** The altitude at which a vertical line crosses a face, or NaN. It crosses no upright one. */
  float crossing(int face, double x, double y) {
    int at = face * DOUBLES;
    return faces[at + NORMAL + 2] == 0
        ? Float.NaN
        : (float) LineTriangle.touchUpright(faces, at, x - originX, y - originY);
  }

  boolean seesTerrain() {
    return (layers & PlacedMesh.FIRST_LAYER) != 0;
  }
}
