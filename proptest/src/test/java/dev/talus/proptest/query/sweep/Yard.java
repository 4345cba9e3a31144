package dev.talus.proptest.query.sweep;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random hills over four pages, with holes, tumbled placements and movers; and their triangles. */
final class Yard implements AutoCloseable {
  private static final int SAMPLES = 140;

  record Face(List<Point> corners, long placement, int material, Point middle, double size) {
    static Face of(Point a, Point b, Point c, long placement, int material) {
      Point middle = a.plus(b).plus(c).times(1 / 3.0);
      double size =
          Math.max(
              a.minus(middle).length(),
              Math.max(b.minus(middle).length(), c.minus(middle).length()));
      return new Face(List.of(a, b, c), placement, material, middle, size);
    }
  }

  final Random random;
  final Snapshot now;
  final List<Face> faces = new ArrayList<>();

  private final Grid grid;
  private final World world;
  private final float[] heights = new float[SAMPLES * SAMPLES];

  /** Positions are multiples of 1/64 m, so that another origin changes nothing but them. */
  Yard(Path directory, long seed, double east, double north) {
    random = new Random(seed);
    double[] steps = {1, 1, 0.5, -1, 2};
    grid =
        Grid.of(SAMPLES, SAMPLES)
            .withOrigin(east, north)
            .withStep(steps[random.nextInt(5)], steps[random.nextInt(5)])
            .withFold(List.of(Fold.values()).get(random.nextInt(3)))
            .withClamp(random.nextBoolean());
    double roughness = random.nextBoolean() ? 0.05 : 0.8;
    for (int n = 0; n < heights.length; n++) {
      int row = n / SAMPLES;
      double hill = 4 * Math.sin(n % SAMPLES * 0.15) * Math.cos(row * 0.1);
      heights[n] = (float) (hill + roughness * random.nextDouble());
    }
    Movers movers = Movers.create();
    world =
        World.create(
            directory,
            grid,
            edit -> {
              edit.setHeights(0, 0, SAMPLES, SAMPLES, heights);
              edit.setNoData(SAMPLES - 2, 115, 1, 1);
              edit.fillHoles(120, 124, 3, 15, true);
              edit.fillMaterials(0, 0, 125, SAMPLES - 1, 7);
              for (int n = 0; n < 30; n++) {
                Placement crate = crate();
                add(n % 3 == 0 ? movers.add(crate) : edit.place(crate), crate);
              }
            });
    now = world.snapshot(movers);
    addTerrain();
  }

  private Placement crate() {
    Point at = spot();
    double[] q = random.doubles(4, -1, 1).toArray();
    Placement crate =
        Placement.of(Mesh.box(2, 2, 2))
            .at(at.x(), at.y(), at.z())
            .withScale(
                random.nextDouble(0.1, 3), random.nextDouble(0.1, 3), random.nextInt(2) * 2 - 1);
    return random.nextBoolean() ? crate.withRotation(q[0], q[1], q[2], q[3]) : crate;
  }

  /** Near the ground, around the grid's far corner and the seams between its pages. */
  Point spot() {
    int i = random.nextInt(105, SAMPLES + 2);
    int j = random.nextInt(105, SAMPLES + 2);
    return new Point(
        grid.x(i) + random.nextInt(64) / 64.0,
        grid.y(j) + random.nextInt(64) / 64.0,
        4 * Math.sin(i * 0.15) * Math.cos(j * 0.1) + random.nextDouble(-3, 5));
  }

  private void add(long id, Placement placement) {
    double[] m = placement.matrix();
    double[] v = placement.mesh().vertices();
    List<Point> corners = new ArrayList<>();
    for (int vertex : placement.mesh().triangles()) {
      corners.add(
          new Point(m[0], m[1], m[2])
              .times(v[3 * vertex])
              .plus(new Point(m[4], m[5], m[6]).times(v[3 * vertex + 1]))
              .plus(new Point(m[8], m[9], m[10]).times(v[3 * vertex + 2]))
              .plus(new Point(m[12], m[13], m[14])));
    }
    for (int n = 0; n < corners.size(); n += 3) {
      faces.add(Face.of(corners.get(n), corners.get(n + 1), corners.get(n + 2), id, 0));
    }
  }

  private void addTerrain() {
    int cells = grid.clamps() ? SAMPLES : SAMPLES - 1;
    for (int j = 0; j < cells; j++) {
      for (int i = 0; i < cells; i++) {
        if (!Float.isNaN(
            now.height(grid.x(i) / 2 + grid.x(i + 1) / 2, grid.y(j) / 2 + grid.y(j + 1) / 2))) {
          boolean main =
              grid.fold() == Fold.MAIN || (grid.fold() == Fold.CHECKERBOARD && (i + j) % 2 == 0);
          Point a = sample(i, j);
          Point b = sample(i + 1, j);
          Point c = sample(i + 1, j + 1);
          Point d = sample(i, j + 1);
          faces.add(Face.of(a, b, main ? c : d, Placement.NONE, i < 125 ? 7 : 0));
          faces.add(Face.of(main ? a : b, c, d, Placement.NONE, i < 125 ? 7 : 0));
        }
      }
    }
  }

  private Point sample(int i, int j) {
    float height = heights[Math.min(j, SAMPLES - 1) * SAMPLES + Math.min(i, SAMPLES - 1)];
    return new Point(grid.x(i), grid.y(j), height);
  }

  /** At least the faces within a distance of a path. */
  List<Face> near(Point from, Point way, double range, double distance) {
    List<Face> near = new ArrayList<>();
    for (Face face : faces) {
      Point to = face.middle.minus(from);
      Point aside = to.minus(way.times(Math.clamp(to.dot(way), 0, range)));
      if (aside.dot(aside) <= (distance + face.size) * (distance + face.size)) {
        near.add(face);
      }
    }
    return near;
  }

  List<Face> near(Point centre, double distance) {
    return near(centre, Point.ZERO, 0, distance);
  }

  /** The least gap of a shape from any face, or some number over 1 cm if that is wider. */
  double gap(SlowShape shape, Point centre) {
    return near(centre, shape.size() + 0.02).stream()
        .mapToDouble(face -> shape.gap(centre, face.corners))
        .min()
        .orElse(1);
  }

  @Override
  public void close() {
    now.close();
    world.close();
  }
}
