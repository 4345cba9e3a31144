package dev.talus.bench;

import dev.talus.Mesh;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The standard house, of 40 triangles: walls, four slabs, two balconies and a hipped roof. */
final class House {
  private final List<Double> corners = new ArrayList<>();

  private House() {}

  static Mesh mesh() {
    House house = new House();
    double[][] walls = {{-6, -5}, {6, -5}, {6, 5}, {-6, 5}};
    for (int n = 0; n < walls.length; n++) {
      double[] a = walls[n];
      double[] b = walls[(n + 1) % walls.length];
      house.quad(a[0], a[1], -3, b[0], b[1], -3, b[0], b[1], 9.3, a[0], a[1], 9.3);
    }
    for (int storey = 0; storey < 4; storey++) {
      house.slab(-6, -5, 6, 5, 3.0 * storey);
    }
    house.slab(-3, -7, 3, -5, 3);
    house.slab(-3, 5, 3, 7, 6);
    house.quad(6, -5, 9.4, -6, -5, 9.4, -6, 5, 9.4, 6, 5, 9.4);
    house.quad(-6, -5, 9.4, 6, -5, 9.4, 2, 0, 12, -2, 0, 12);
    house.quad(6, 5, 9.4, -6, 5, 9.4, -2, 0, 12, 2, 0, 12);
    house.add(6, -5, 9.4, 6, 5, 9.4, 2, 0, 12);
    house.add(-6, 5, 9.4, -6, -5, 9.4, -2, 0, 12);
    return Mesh.of(
        house.corners.stream().mapToDouble(Double::doubleValue).toArray(),
        IntStream.range(0, house.corners.size() / 3).toArray());
  }

  private void slab(double x0, double y0, double x1, double y1, double bottom) {
    double top = bottom + 0.3;
    quad(x0, y0, top, x1, y0, top, x1, y1, top, x0, y1, top);
    quad(x1, y0, bottom, x0, y0, bottom, x0, y1, bottom, x1, y1, bottom);
  }

  private void quad(double... c) {
    add(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8]);
    add(c[0], c[1], c[2], c[6], c[7], c[8], c[9], c[10], c[11]);
  }

  private void add(double... triangle) {
    for (double coordinate : triangle) {
      corners.add(coordinate);
    }
  }
}
