package dev.talus.internal.walk;

import dev.talus.internal.town.BoxSearch;
import dev.talus.internal.town.Solid;
import dev.talus.internal.town.Solids;
import java.util.Arrays;

/**
 * The faces around one stride that matter to a walker: every face of a wall mesh, and the up-facing
 * faces of a ground mesh. Their x and y are measured from the stride's start, and z is the world's.
 */
final class Nearby {
  /** A face is the x, y and z of three corners, and then of a normal as long as twice its area. */
  static final int DOUBLES = 12;

  static final int NORMAL = 9;

  /** A face whose unit normal has less than this for its z is a wall, even if it leans. */
  static final double LEANING = 0.2;

  /** A face this close to vertical is upright, as it is for a probe. */
  private static final double UPRIGHT = 1e-9;

  double originX;
  double originY;
  int count;
  double[] faces = new double[64 * DOUBLES];
  long[] placements = new long[64];

  /** Whether each face can be stood on. */
  boolean[] floors = new boolean[64];

  private final BoxSearch solids = new BoxSearch();
  private final BoxSearch triangles = new BoxSearch();
  private Solids town = Solids.NONE;

  void use(Solids town) {
    this.town = town;
    solids.prepare();
    triangles.prepare();
  }

  /** Lets go of the town, which a pool must not keep alive. */
  void forget() {
    town = Solids.NONE;
    solids.forget();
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
    solids.inColumn(town.tree, x, y, reach, top);
    for (int place = solids.next(); place != BoxSearch.DONE; place = solids.next()) {
      Solid solid = town.all[place];
      double meshX = solid.meshX(x - solid.x, y - solid.y) * solid.perScale;
      double meshY = solid.meshY(x - solid.x, y - solid.y) * solid.perScale;
      triangles.inColumn(
          solid.tree, meshX, meshY, reach * solid.perScale, (top - solid.z) * solid.perScale);
      for (int face = triangles.next(); face != BoxSearch.DONE; face = triangles.next()) {
        add(solid, face, meshX, meshY);
      }
    }
  }

  private void add(Solid solid, int triangle, double meshX, double meshY) {
    if (count == floors.length) {
      faces = Arrays.copyOf(faces, 2 * faces.length);
      placements = Arrays.copyOf(placements, 2 * count);
      floors = Arrays.copyOf(floors, 2 * count);
    }
    double[] f = faces;
    int at = count * DOUBLES;
    for (int corner = 0; corner < 3; corner++) {
      int vertex = 3 * solid.triangles[3 * triangle + corner];
      double x = (solid.vertices[vertex] - meshX) * solid.scale;
      double y = (solid.vertices[vertex + 1] - meshY) * solid.scale;
      f[at + 3 * corner] = solid.east(x, y);
      f[at + 3 * corner + 1] = solid.north(x, y);
      f[at + 3 * corner + 2] = solid.vertices[vertex + 2] * solid.scale + solid.z;
    }
    f[at + NORMAL] = cross(f, at + 1, at + 2);
    f[at + NORMAL + 1] = cross(f, at + 2, at);
    double up = cross(f, at, at + 1);
    boolean upright =
        Math.abs(up) <= UPRIGHT * (Math.abs(f[at + NORMAL]) + Math.abs(f[at + NORMAL + 1]));
    f[at + NORMAL + 2] = upright ? 0 : up;
    floors[count] = solid.ground && !upright && up > 0;
    placements[count] = solid.id;
    count += solid.wall || floors[count] ? 1 : 0;
  }

  private static double cross(double[] f, int p, int q) {
    return (f[p + 3] - f[p]) * (f[q + 6] - f[q]) - (f[q + 3] - f[q]) * (f[p + 6] - f[p]);
  }

  /** One coordinate of a face's unit normal. */
  double normal(int face, int axis) {
    int at = face * DOUBLES + NORMAL;
    double x = faces[at];
    double y = faces[at + 1];
    double z = faces[at + 2];
    return faces[at + axis] / Math.sqrt(x * x + y * y + z * z);
  }
}
