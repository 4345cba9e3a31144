package dev.talus.proptest.query;

import static dev.talus.Rays.Hits.NO_TRIANGLE;

import dev.talus.Collision;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.proptest.support.Poses;
import dev.talus.proptest.support.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every triangle of a terrain and a town in one list, for answers by brute force. */
public final class Soup {
  /** {@code placement} is {@link Placement#NONE} on the terrain, which counts as ground. */
  public record Face(
      Vec a, Vec b, Vec c, long placement, int triangle, int material, Collision collision) {
    public Vec normal() {
      Vec normal = b.minus(a).cross(c.minus(a)).unit();
      return placement == Placement.NONE && normal.z < 0 ? normal.times(-1) : normal;
    }

    /** Whether a walker must respect it. */
    public boolean stopsWalkers() {
      return collision != Collision.GROUND || normal().z > 1e-9;
    }
  }

  public record Vec(double x, double y, double z) {
    public Vec plus(Vec o) {
      return new Vec(x + o.x, y + o.y, z + o.z);
    }

    public Vec minus(Vec o) {
      return new Vec(x - o.x, y - o.y, z - o.z);
    }

    public Vec times(double factor) {
      return new Vec(x * factor, y * factor, z * factor);
    }

    public Vec cross(Vec o) {
      return new Vec(y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x);
    }

    public double dot(Vec o) {
      return x * o.x + y * o.y + z * o.z;
    }

    public double length() {
      return Math.sqrt(dot(this));
    }

    public Vec unit() {
      return times(1 / length());
    }
  }

  /** {@code sure} is false at a face's very edge or a line's very end, where rounding decides. */
  record Crossing(double distance, Face face, boolean sure) {}

  private static final double DOUBT = 1e-6;

  public final List<Face> faces = new ArrayList<>();

  Soup with(Reference model) {
    Grid grid = model.grid;
    int rim = grid.clamps() ? 1 : 0;
    for (int j = grid.firstJ(); j < grid.lastJ() + rim; j++) {
      for (int i = grid.firstI(); i < grid.lastI() + rim; i++) {
        int ownI = Math.min(i, grid.lastI() - 1);
        int ownJ = Math.min(j, grid.lastJ() - 1);
        double others =
            sample(model, ownI, ownJ).z
                + sample(model, ownI + 1, ownJ).z
                + sample(model, ownI, ownJ + 1).z;
        Vec a = sample(model, i, j);
        Vec b = sample(model, i + 1, j);
        Vec c = sample(model, i + 1, j + 1);
        Vec d = sample(model, i, j + 1);
        if (!model.holes[model.cell(ownI, ownJ)] && !Double.isNaN(others + a.z + b.z + c.z + d.z)) {
          boolean main =
              grid.fold() == Fold.MAIN || (grid.fold() == Fold.CHECKERBOARD && (i + j) % 2 == 0);
          int material = model.materials[model.cell(ownI, ownJ)];
          faces.add(
              new Face(
                  a, b, main ? c : d, Placement.NONE, NO_TRIANGLE, material, Collision.GROUND));
          faces.add(
              new Face(
                  main ? a : b, c, d, Placement.NONE, NO_TRIANGLE, material, Collision.GROUND));
        }
      }
    }
    return this;
  }

  private static Vec sample(Reference model, int i, int j) {
    int sample = model.sample(Math.min(i, model.grid.lastI()), Math.min(j, model.grid.lastJ()));
    return new Vec(model.grid.x(i), model.grid.y(j), model.heights[sample]);
  }

  public Soup with(Map<Long, Placement> town) {
    town.forEach(
        (id, placement) -> {
          double[][][] triangles = Poses.triangles(placement);
          int[] materials = placement.mesh().materials();
          for (int t = 0; t < materials.length; t++) {
            double[][] c = triangles[t];
            faces.add(
                new Face(
                    vec(c[0]), vec(c[1]), vec(c[2]), id, t, materials[t], placement.collision()));
          }
        });
    return this;
  }

  private static Vec vec(double[] point) {
    return new Vec(point[0], point[1], point[2]);
  }

  /** Where a line along a unit direction crosses faces, in no order. */
  List<Crossing> crossings(Vec from, Vec way, double range) {
    List<Crossing> crossings = new ArrayList<>();
    for (Face face : faces) {
      if (Math.abs(side(face.a, from, way) + side(face.b, from, way) + side(face.c, from, way))
          < 3) {
        cross(face, from, way, range, crossings);
      }
    }
    return crossings;
  }

  /** Which side of the line a corner is on, seen from above; 0 in doubt. */
  private static int side(Vec corner, Vec from, Vec way) {
    double side = (corner.x - from.x) * way.y - (corner.y - from.y) * way.x;
    return side > DOUBT ? 1 : side < -DOUBT ? -1 : 0;
  }

  private static void cross(Face face, Vec from, Vec way, double range, List<Crossing> crossings) {
    Vec normal = face.b.minus(face.a).cross(face.c.minus(face.a)).unit();
    double distance = face.a.minus(from).dot(normal) / way.dot(normal);
    Vec point = way.times(distance);
    double margin = Math.min(distance, range - distance);
    Vec[] corners = {face.a, face.b, face.c};
    for (int n = 0; n < 3; n++) {
      Vec inwards = normal.cross(corners[(n + 1) % 3].minus(corners[n])).unit();
      margin = Math.min(margin, point.minus(corners[n].minus(from)).dot(inwards));
    }
    double doubt = DOUBT / Math.abs(way.dot(normal));
    if (margin > -doubt) {
      crossings.add(new Crossing(distance, face, margin > doubt));
    }
  }

  /** The faces that a segment surely crosses. */
  public List<Face> between(Vec from, Vec to) {
    Vec way = to.minus(from);
    return crossings(from, way.unit(), way.length()).stream()
        .filter(Crossing::sure)
        .map(Crossing::face)
        .toList();
  }
}
