package dev.talus.internal.walk;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import java.util.Arrays;

/**
 * The faces around one stride that matter to a walker: every face of a wall mesh, and the up-facing
 * faces of a ground mesh. Their x and y are measured from the stride's start, and z is the world's.
 */
final class NearbyFaces {
  static final int NONE = -1;

  /** A face is the x, y and z of three corners and of its unit normal, and its range of z. */
  static final int DOUBLES = 14;

  static final int NORMAL = 9;
  static final int LOWEST = 12;
  static final int HIGHEST = 13;

  /** A face whose unit normal has less than this for its z is a wall, even if it leans. */
  static final double LEANING = 0.2;

  /** A face's source is the numbers of its table, item and triangle. */
  private static final int SOURCE = 3;

  double originX;
  double originY;
  double reach;
  int count;
  double[] faces = new double[64 * DOUBLES];

  /** Whether each face is ground. */
  boolean[] floors = new boolean[64];

  private int[] sources = new int[64 * SOURCE];

  private final Surroundings around;
  private final Transform transform = new Transform();
  private final BoxBuilder column = new BoxBuilder();
  private final BoxBuilder inMesh = new BoxBuilder();
  private final NearbyItems items;
  private final BvhTraversal triangles = new BvhTraversal();

  NearbyFaces(Surroundings around) {
    this.around = around;
    items = new NearbyItems(around);
  }

  void prepare() {
    items.prepare();
    triangles.prepare();
  }

  /** Lets go of the town, which a pool must not keep alive. */
  void forget() {
    items.forget();
    triangles.forget();
  }

  /** Finds at least the faces that come within {@code reach} of a position, below a height. */
  void gather(double x, double y, double reach, double top) {
    originX = x;
    originY = y;
    this.reach = reach;
    count = 0;
    items.find(x, y, reach, top);
    for (int n = 0; n < items.count; n++) {
      int number = items.table(n);
      if (around.sees(number, around.town.table(number).row(items.item(n)))) {
        gather(number, items.item(n), top);
      }
    }
  }

  private void gather(int number, int item, double top) {
    TableIndex table = around.town.table(number);
    int row = table.row(item);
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
      column
          .clear()
          .add(originX - reach, originY - reach, table.bvh.bottom())
          .add(originX + reach, originY + reach, Math.min(top, table.bvh.top()));
      transform.encloseInMesh(column, inMesh.clear());
    }
    MeshPart part = table.part(item);
    triangles.inBox(part.bvh(), inMesh);
    for (int triangle = triangles.nextTriangle();
        triangle != BvhTraversal.DONE;
        triangle = triangles.nextTriangle()) {
      if (count == floors.length) {
        faces = Arrays.copyOf(faces, 2 * faces.length);
        floors = Arrays.copyOf(floors, 2 * count);
        sources = Arrays.copyOf(sources, 2 * sources.length);
      }
      part.mesh.corners(triangle, transform, originX, originY, 0, faces, count * DOUBLES);
      if (isOutOfReach(faces, count * DOUBLES)) {
        continue;
      }
      floors[count] = measure(faces, count * DOUBLES) > 0 && table.table.isGround(row);
      sources[SOURCE * count] = number;
      sources[SOURCE * count + 1] = item;
      sources[SOURCE * count + 2] = triangle;
      count += floors[count] || table.table.isWall(row) ? 1 : 0;
    }
  }

  /** Whether the origin is too far outside an edge, as it is for one half of most floors. */
  private boolean isOutOfReach(double[] f, int at) {
    double area = Triangles.twiceArea(f, at);
    for (int a = at, b = at + 6; a < at + 9; b = a, a += 3) {
      double ex = f[a] - f[b];
      double ey = f[a + 1] - f[b + 1];
      double inside = f[b] * ey - f[b + 1] * ex;
      if (inside * area <= 0 && inside * inside > reach * reach * (ex * ex + ey * ey)) {
        return true;
      }
    }
    return false;
  }

  /** Fills in what follows a face's corners, and returns its {@link Triangles#facing}. */
  private static int measure(double[] f, int at) {
    int normal = at + NORMAL;
    Triangles.areaNormal(f, at, at + 3, at + 6, f, normal);
    int facing = Triangles.facing(f, normal);
    double x = f[normal];
    double y = f[normal + 1];
    double z = facing == 0 ? 0 : f[normal + 2];
    double per = 1 / Math.sqrt(x * x + y * y + z * z + Double.MIN_NORMAL);
    f[normal] = x * per;
    f[normal + 1] = y * per;
    f[normal + 2] = z * per;
    f[at + LOWEST] = Triangles.least(f, at + 2);
    f[at + HIGHEST] = Triangles.greatest(f, at + 2);
    return facing;
  }

  /** One coordinate of a face's unit normal. */
  double normal(int face, int axis) {
    return faces[face * DOUBLES + NORMAL + axis];
  }

  /** Whether any part of a face is strictly between two heights. */
  boolean isBetween(int face, double bottom, double top) {
    return faces[face * DOUBLES + HIGHEST] > bottom && faces[face * DOUBLES + LOWEST] < top;
  }

  /** The altitude at which a vertical line crosses a face, or NaN. It crosses no upright one. */
  float crossing(int face, double x, double y) {
    return normal(face, 2) == 0
        ? Float.NaN
        : (float) LineTriangle.touchUpright(faces, face * DOUBLES, x - originX, y - originY);
  }

  /** The altitude over a position of the plane of a face that is not upright. */
  double plane(int face, double x, double y) {
    int at = face * DOUBLES;
    double east = x - originX - faces[at];
    double north = y - originY - faces[at + 1];
    return faces[at + 2] - (normal(face, 0) * east + normal(face, 1) * north) / normal(face, 2);
  }

  private TableIndex table(int face) {
    return around.town.table(sources[SOURCE * face]);
  }

  private int item(int face) {
    return sources[SOURCE * face + 1];
  }

  /** The id of a face's placement. */
  long id(int face) {
    return table(face).table.id(table(face).row(item(face)));
  }

  int material(int face) {
    return around.town.material(
        TownIndex.face(sources[SOURCE * face], item(face), sources[SOURCE * face + 2]));
  }

  /** Whether a face may bound a solid, and is no mere sheet. */
  boolean isOfSolid(int face) {
    return table(face).part(item(face)).uprightShell(sources[SOURCE * face + 2]) != MeshPart.SHEET;
  }

  /** The pose of a face's placement, which is good until the next call of this object. */
  Transform pose(int face) {
    return table(face).transform(item(face), transform);
  }
}
