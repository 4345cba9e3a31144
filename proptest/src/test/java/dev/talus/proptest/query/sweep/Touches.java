package dev.talus.proptest.query.sweep;

import dev.talus.Contacts;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/** The contacts of one shape, as values. */
final class Touches {
  private static final int MOST = 64;

  record One(double depth, Point point, Point normal, int material, long placement) {}

  private Touches() {}

  static List<One> of(Snapshot now, Shape shape, Point at) {
    int[] count = new int[1];
    float[] depths = new float[MOST];
    double[][] p = new double[3][MOST];
    float[][] n = new float[3][MOST];
    int[] materials = new int[MOST];
    long[] ids = new long[MOST];
    now.contacts(
        shape,
        new double[] {at.x()},
        new double[] {at.y()},
        new double[] {at.z()},
        Contacts.of(MOST, count, depths)
            .withPoints(Vectors.of(p[0], p[1], p[2]))
            .withNormals(Vectors.of(n[0], n[1], n[2]))
            .withMaterials(materials)
            .withPlacements(ids));
    return IntStream.range(0, count[0])
        .mapToObj(
            k ->
                new One(
                    depths[k],
                    new Point(p[0][k], p[1][k], p[2][k]),
                    new Point(n[0][k], n[1][k], n[2][k]),
                    materials[k],
                    ids[k]))
        .toList();
  }
}
