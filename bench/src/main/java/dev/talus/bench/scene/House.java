package dev.talus.bench.scene;

import dev.talus.Mesh;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** A three-storey house of 40 triangles: walls, four slabs, two balconies and a hipped roof. */
final class House {
  private static final double SLAB = 0.3;
  private static final double FOUNDATION = -3;

  private final DoubleStream.Builder corners = DoubleStream.builder();

  private House() {}

  /** 12 m by 10 m, and 12 m high. */
  static Mesh standard() {
    return new House().build(6, 5, 3, 3, 2, 2.6);
  }

  /** Every measure differs, around those of the standard house. */
  static Mesh random(SplittableRandom random) {
    return new House()
        .build(
            random.nextDouble(5, 7),
            random.nextDouble(4, 6),
            random.nextDouble(2.7, 3.3),
            random.nextDouble(2, 4),
            random.nextDouble(1, 3),
            random.nextDouble(1.6, 3.6));
  }

  /** The half-widths x, y, balcony and ridge are from the middle; storey and roof are heights. */
  private Mesh build(double x, double y, double storey, double balcony, double ridge, double roof) {
    double top = 3 * storey + SLAB;
    double[][] walls = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    for (int n = 0; n < walls.length; n++) {
      double[] a = walls[n];
      double[] b = walls[(n + 1) % walls.length];
      quad(a[0], a[1], FOUNDATION, b[0], b[1], FOUNDATION, b[0], b[1], top, a[0], a[1], top);
    }
    for (int floor = 0; floor < 4; floor++) {
      slab(-x, -y, x, y, floor * storey);
    }
    slab(-balcony, -y - 2, balcony, -y, storey);
    slab(-balcony, y, balcony, y + 2, 2 * storey);
    double eaves = top + 0.1;
    double peak = eaves + roof;
    quad(x, -y, eaves, -x, -y, eaves, -x, y, eaves, x, y, eaves);
    quad(-x, -y, eaves, x, -y, eaves, ridge, 0, peak, -ridge, 0, peak);
    quad(x, y, eaves, -x, y, eaves, -ridge, 0, peak, ridge, 0, peak);
    triangle(x, -y, eaves, x, y, eaves, ridge, 0, peak);
    triangle(-x, y, eaves, -x, -y, eaves, -ridge, 0, peak);
    return Meshes.weld(corners.build().toArray());
  }

  private void slab(double x0, double y0, double x1, double y1, double bottom) {
    double top = bottom + SLAB;
    quad(x0, y0, top, x1, y0, top, x1, y1, top, x0, y1, top);
    quad(x1, y0, bottom, x0, y0, bottom, x0, y1, bottom, x1, y1, bottom);
  }

  private void quad(double... c) {
    triangle(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8]);
    triangle(c[0], c[1], c[2], c[6], c[7], c[8], c[9], c[10], c[11]);
  }

  private void triangle(double... coordinates) {
    Arrays.stream(coordinates).forEach(corners);
  }
}
