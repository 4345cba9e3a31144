package dev.talus.io.internal.mesh.obj;

import dev.talus.io.internal.mesh.model.MeshBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts a face into triangles: a fan from its first corner, or ears where a fan would fold over. */
final class Polygon {
  /** Clipping ears takes cubic time at worst. */
  private static final int MAX_CONCAVE_CORNERS = 2000;

  /** A fan's triangles all meet at one corner, so that indexing them takes quadratic time. */
  private static final int MAX_CORNERS = 10_000;

  private final int count;

  /**
   * The corners in the axis plane nearest the face's own, mirrored if need be to run anticlockwise.
   */
  private final double[] us;

  private final double[] vs;

  private Polygon(MeshBuilder mesh, int[] corners) {
    count = corners.length;
    double[][] offsets = new double[3][count];
    for (int axis = 0; axis < 3; axis++) {
      for (int n = 0; n < count; n++) {
        offsets[axis][n] = mesh.coordinate(corners[n], axis) - mesh.coordinate(corners[0], axis);
      }
    }
    int across = 0;
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
      double area = doubleArea(offsets[(axis + 1) % 3], offsets[(axis + 2) % 3]);
      if (Math.abs(area) > Math.abs(largest)) {
        across = axis;
        largest = area;
      }
    }
    us = offsets[(across + (largest < 0 ? 2 : 1)) % 3];
    vs = offsets[(across + (largest < 0 ? 1 : 2)) % 3];
  }

  static void add(MeshBuilder mesh, int[] corners, int material) {
    if (corners.length == 3) {
      mesh.triangle(corners[0], corners[1], corners[2], material);
      return;
    }
    if (corners.length > MAX_CORNERS) {
      throw new IllegalArgumentException(
          "a face may have only " + MAX_CORNERS + " corners: export the model as triangles");
    }
    Polygon polygon = new Polygon(mesh, corners);
    List<Integer> ring = new ArrayList<>(IntStream.range(0, corners.length).boxed().toList());
    if (polygon.fanFolds()) {
      if (corners.length > MAX_CONCAVE_CORNERS) {
        throw new IllegalArgumentException(
            "a concave face may have only "
                + MAX_CONCAVE_CORNERS
                + " corners: export the model as triangles");
      }
      // A face that crosses itself runs out of ears, and the rest of it is fanned.
      for (int at = 0, misses = 0; ring.size() > 3 && misses < ring.size(); at %= ring.size()) {
        int a = ring.get((at + ring.size() - 1) % ring.size());
        int b = ring.get(at);
        int c = ring.get((at + 1) % ring.size());
        if (polygon.isEar(a, b, c, ring)) {
          mesh.triangle(corners[a], corners[b], corners[c], material);
          ring.remove(/* index */ at);
          misses = 0;
        } else {
          at++;
          misses++;
        }
      }
    }
    for (int n = 2; n < ring.size(); n++) {
      mesh.triangle(
          corners[ring.getFirst()], corners[ring.get(n - 1)], corners[ring.get(n)], material);
    }
  }

  private static double doubleArea(double[] us, double[] vs) {
    double sum = 0;
    for (int n = 2; n < us.length; n++) {
      sum += us[n - 1] * vs[n] - vs[n - 1] * us[n];
    }
    return sum;
  }

  private boolean fanFolds() {
    return IntStream.range(2, count).anyMatch(n -> turn(0, n - 1, n) < 0);
  }

  private boolean isEar(int a, int b, int c, List<Integer> ring) {
    if (turn(a, b, c) < 0) {
      return false;
    }
    if (turn(a, b, c) == 0) {
      return true;
    }
    for (int p : ring) {
      // A face with a hole passes twice through the ends of the cut that leads to it.
      boolean corner = coincide(p, a) || coincide(p, b) || coincide(p, c);
      if (!corner && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) {
        return false;
      }
    }
    return true;
  }

  private boolean coincide(int a, int b) {
    return us[a] == us[b] && vs[a] == vs[b];
  }

  private double turn(int a, int b, int c) {
    return (us[b] - us[a]) * (vs[c] - vs[a]) - (vs[b] - vs[a]) * (us[c] - us[a]);
  }
}
