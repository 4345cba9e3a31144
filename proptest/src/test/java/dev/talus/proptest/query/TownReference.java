package dev.talus.proptest.query;

import dev.talus.Collision;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.proptest.support.Poses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** The probes by their definition: every face for every point, in doubles, with no index. */
final class TownReference {
  private static final double MILLIMETRE = 1e-3;

  /** A triangle in the world. */
  static final class Face {
    long placement;
    int material;
    Object shell;
    final double[][] corners = new double[3][];
    final double[] normal = new double[3];
  }

  /** {@code face} is null for the terrain. */
  record Level(double z, Face face) {}

  private record Block(double from, double to) {}

  private final List<Face> faces = new ArrayList<>();
  private final DoubleBinaryOperator terrain;

  TownReference(Map<Long, Placement> placements, DoubleBinaryOperator terrain) {
    this.terrain = terrain;
    placements.forEach(
        (id, placement) -> {
          if (placement.collision() != Collision.WALL) {
            add(id, placement);
          }
        });
  }

  private void add(long id, Placement placement) {
    double[][][] triangles = Poses.triangles(placement);
    int[] materials = placement.mesh().materials();
    Map<List<Double>, List<Double>> joined = new HashMap<>();
    List<Face> added = new ArrayList<>();
    for (int t = 0; t < materials.length; t++) {
      Face face = new Face();
      face.placement = id;
      face.material = materials[t];
      for (int c = 0; c < 3; c++) {
        face.corners[c] = triangles[t][c];
        List<Double> root = root(joined, face.corners[c]);
        if (!root.equals(root(joined, face.corners[0]))) {
          joined.put(root, root(joined, face.corners[0]));
        }
      }
      setNormal(face);
      added.add(face);
    }
    added.forEach(face -> face.shell = List.of(id, root(joined, face.corners[0])));
    added.stream().filter(face -> Math.abs(face.normal[2]) > 1e-7).forEach(faces::add);
  }

  private static List<Double> root(Map<List<Double>, List<Double>> joined, double[] corner) {
    List<Double> at = List.of(corner[0], corner[1], corner[2]);
    while (joined.containsKey(at)) {
      // Shortens the path, or a large mesh would take minutes.
      joined.put(at, joined.getOrDefault(joined.get(at), joined.get(at)));
      at = joined.get(at);
    }
    return at;
  }

  private static void setNormal(Face face) {
    double[][] c = face.corners;
    for (int axis = 0; axis < 3; axis++) {
      int p = (axis + 1) % 3;
      int q = (axis + 2) % 3;
      face.normal[axis] =
          (c[1][p] - c[0][p]) * (c[2][q] - c[0][q]) - (c[1][q] - c[0][q]) * (c[2][p] - c[0][p]);
    }
    double length = Math.hypot(face.normal[0], Math.hypot(face.normal[1], face.normal[2]));
    Arrays.setAll(face.normal, axis -> face.normal[axis] / length);
  }

  private static double plane(Face face, double x, double y) {
    double[] a = face.corners[0];
    return a[2] - (face.normal[0] * (x - a[0]) + face.normal[1] * (y - a[1])) / face.normal[2];
  }

  /**
   * The offsets from x, within ±half, at which the face is over the line y; null if there are none.
   */
  private static double[] span(Face face, double x, double y, double half) {
    double from = -half;
    double to = half;
    for (int n = 0; n < 3; n++) {
      double[] a = face.corners[n];
      double[] b = face.corners[(n + 1) % 3];
      double inward = Math.signum(face.normal[2]);
      double here = inward * ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
      double slope = -inward * (b[1] - a[1]);
      if (slope > 0) {
        from = Math.max(from, -here / slope);
      } else if (slope < 0) {
        to = Math.min(to, -here / slope);
      } else if (here < 0) {
        return null;
      }
    }
    return from <= to ? new double[] {from, to} : null;
  }

  private static double greatest(DoubleUnaryOperator concave, double from, double to) {
    double a = from;
    double b = to;
    for (int step = 0; step < 60; step++) {
      double third = (b - a) / 3;
      if (concave.applyAsDouble(a + third) < concave.applyAsDouble(b - third)) {
        a += third;
      } else {
        b -= third;
      }
    }
    return concave.applyAsDouble(a);
  }

  /** The contacts with faces of either facing, the lowest first. Also adds what each blocks. */
  private List<Level> contacts(
      double x, double y, double width, double headroom, List<Block> blocks) {
    List<Level> contacts = new ArrayList<>();
    for (Face face : faces) {
      double[] span = span(face, x, y, width / 2);
      if (span != null) {
        double contact =
            width == 0
                ? plane(face, x, y)
                : greatest(
                    d -> plane(face, x + d, y) - Math.abs(d) * 2 * headroom / width,
                    span[0],
                    span[1]);
        contacts.add(new Level(contact, face));
        blocks.add(
            new Block(
                Math.min(plane(face, x + span[0], y), plane(face, x + span[1], y)) - headroom,
                contact));
      }
    }
    contacts.sort(Comparator.comparingDouble(Level::z));
    return contacts;
  }

  private static boolean facesUp(Level level) {
    return level.face.normal[2] > 0;
  }

  Level ground(Probe probe, double x, double y, double z) {
    Level bare = new Level(terrain.applyAsDouble(x, y), null);
    return switch (probe.mode()) {
      case PRIMARY -> bare;
      case DOWN ->
          highest(
              bare,
              x,
              y,
              probe.width(),
              probe.headroom(),
              Double.isNaN(bare.z) ? Double.MAX_VALUE : bare.z + probe.heightMaximum());
      case NEAR -> highest(bare, x, y, 0, 0, z + probe.step());
      case UP -> up(probe, x, y);
      case UPAV -> upAv(probe, bare, x, y);
    };
  }

  private Level highest(
      Level bare, double x, double y, double width, double headroom, double limit) {
    List<Level> levels = new ArrayList<>(List.of(bare));
    contacts(x, y, width, headroom, new ArrayList<>()).stream()
        .filter(TownReference::facesUp)
        .forEach(levels::add);
    return levels.stream()
        .filter(level -> level.z <= limit)
        .max(Comparator.comparingDouble(Level::z))
        .orElse(bare);
  }

  private Level up(Probe probe, double x, double y) {
    Level bare = new Level(terrain.applyAsDouble(x, y), null);
    List<Block> blocks = solids(x, y, probe.headroom());
    List<Level> rests = new ArrayList<>(Double.isNaN(bare.z) ? List.of() : List.of(bare));
    contacts(x, y, probe.width(), probe.headroom(), blocks).stream()
        .filter(level -> facesUp(level) && !(level.z < bare.z))
        .forEach(rests::add);
    return rests.stream()
        .filter(
            rest ->
                blocks.stream()
                    .noneMatch(b -> b.from + MILLIMETRE < rest.z && rest.z < b.to - MILLIMETRE))
        .findFirst()
        .orElse(bare);
  }

  private List<Block> solids(double x, double y, double headroom) {
    List<Block> solids = new ArrayList<>();
    List<Level> crossings = contacts(x, y, 0, 0, new ArrayList<>());
    List<Level> unpaired =
        new ArrayList<>(crossings.stream().filter(level -> !facesUp(level)).toList());
    for (Level top : crossings.stream().filter(TownReference::facesUp).toList()) {
      unpaired.reversed().stream()
          .filter(bottom -> bottom.z <= top.z + 1e-7 && bottom.face.shell.equals(top.face.shell))
          .findFirst()
          .ifPresent(
              bottom -> {
                unpaired.remove(bottom);
                solids.add(new Block(bottom.z - headroom, top.z));
              });
    }
    return solids;
  }

  private Level upAv(Probe probe, Level bare, double x, double y) {
    List<Level> three = new ArrayList<>();
    for (int degrees = 90; degrees < 360; degrees += 120) {
      double angle = Math.toRadians(degrees);
      Level level =
          up(probe, x + probe.spread() * Math.cos(angle), y + probe.spread() * Math.sin(angle));
      three.add(level.face == null && !Double.isNaN(level.z) ? bare : level);
    }
    return three.stream()
        .filter(level -> !Double.isNaN(level.z))
        .min(Comparator.comparingDouble(Level::z))
        .filter(level -> !(level.z < bare.z))
        .orElse(bare);
  }
}
