package dev.talus.internal.walk;

import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.TownBvh;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;
import dev.talus.internal.town.PlacedMesh;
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

  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal triangles = new BvhTraversal();

  /** Scratch for the altitudes at which a vertical line crosses the floors. */
  float[] altitudes = new float[64 + FacePack.MAX_LANES];

  FaceKernels kernels = Dispatch.forBatch().faces();

  private TownBvh town = TownBvh.EMPTY;

  void use(TownBvh town) {
    this.town = town;
    kernels = Dispatch.forBatch().faces();
    placements.prepare();
    triangles.prepare();
  }

  /** Lets go of the town, which a pool must not keep alive. */
  void forget() {
    town = TownBvh.EMPTY;
    placements.forget();
    triangles.forget();
  }

  /** Finds at least the faces that come within {@code reach} of a position, below a height. */
  void gather(double x, double y, double reach, double top) {
    originX = x;
    originY = y;
    count = 0;
    if (town.isEmpty()) {
      return;
    }
    placements.inColumn(town.top(), x, y, reach, top);
    for (int place = placements.next(); place != BvhTraversal.DONE; place = placements.next()) {
      Transform transform = town.placement(place).transform();
      double meshX = transform.meshX(x, y);
      double meshY = transform.meshY(x, y);
      triangles.inColumn(
          town.faces(place), meshX, meshY, reach * transform.perScale(), transform.meshZ(top));
      for (int face = triangles.next(); face != BvhTraversal.DONE; face = triangles.next()) {
        add(place, face, meshX, meshY);
      }
    }
  }

  private void add(int place, int triangle, double meshX, double meshY) {
    if (count == floors.length) {
      faces = Arrays.copyOf(faces, 2 * faces.length);
      ids = Arrays.copyOf(ids, 2 * count);
      floors = Arrays.copyOf(floors, 2 * count);
      altitudes = new float[2 * count + FacePack.MAX_LANES];
    }
    PlacedMesh placed = town.placement(place);
    Transform transform = placed.transform();
    double[] vertices = placed.mesh().vertices();
    double[] f = faces;
    int at = count * DOUBLES;
    for (int corner = 0; corner < 3; corner++) {
      int vertex = 3 * placed.mesh().triangles()[3 * triangle + corner];
      double x = (vertices[vertex] - meshX) * transform.scale();
      double y = (vertices[vertex + 1] - meshY) * transform.scale();
      f[at + 3 * corner] = transform.east(x, y);
      f[at + 3 * corner + 1] = transform.north(x, y);
      f[at + 3 * corner + 2] = transform.worldZ(vertices[vertex + 2]);
    }
    Triangles.areaNormal(f, at, at + 3, at + 6, f, at + NORMAL);
    int facing = Triangles.facing(f, at + NORMAL);
    f[at + NORMAL + 2] = facing == 0 ? 0 : f[at + NORMAL + 2];
    floors[count] = placed.isGround() && facing > 0;
    ids[count] = town.id(place);
    count += placed.isWall() || floors[count] ? 1 : 0;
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
}
