package dev.talus.proptest.support;

import dev.talus.Mesh;
import dev.talus.Placement;
import java.util.Arrays;
import java.util.Random;

/** Random poses, and where a pose puts a triangle, worked out without the product's matrices. */
public final class Poses {
  private Poses() {}

  /** The placement slightly tilted, rotated anyhow, unevenly scaled, mirrored, or all of those. */
  public static Placement skewed(Placement placement, Random random) {
    return switch (random.nextInt(5)) {
      case 0 ->
          placement.withRotation(
              random.nextDouble(-0.1, 0.1), random.nextDouble(-0.1, 0.1), random.nextGaussian(), 1);
      case 1 -> rotated(placement, random);
      case 2 -> stretched(placement, random);
      case 3 -> placement.withScale(-placement.scale(), placement.scale(), placement.scale());
      default -> stretched(rotated(placement, random), random);
    };
  }

  private static Placement rotated(Placement placement, Random random) {
    return placement.withRotation(
        random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
  }

  private static Placement stretched(Placement placement, Random random) {
    return placement.withScale(factor(random), factor(random), factor(random));
  }

  private static double factor(Random random) {
    return random.nextDouble(0.4, 1.6) * (random.nextInt(3) == 0 ? -1 : 1);
  }

  /** Another mesh in a placement's pose. */
  public static Placement withMesh(Placement p, Mesh mesh) {
    double[] q = p.rotation();
    double[] s = p.scales();
    Placement moved = Placement.of(mesh).at(p.x(), p.y(), p.z()).withScale(s[0], s[1], s[2]);
    return (p.hasRotation() ? moved.withRotation(q[0], q[1], q[2], q[3]) : moved.withTurn(p.turn()))
        .withCollision(p.collision())
        .withLayers(p.layers());
  }

  /** By triangle, corner and axis, in the world. Corners run anticlockwise around the front. */
  public static double[][][] triangles(Placement placement) {
    double[] vertices = placement.mesh().vertices();
    int[] corners = placement.mesh().triangles();
    boolean mirrored = Arrays.stream(placement.scales()).filter(s -> s < 0).count() % 2 == 1;
    double[][][] triangles = new double[corners.length / 3][3][];
    for (int n = 0; n < corners.length; n++) {
      triangles[n / 3][mirrored ? 2 - n % 3 : n % 3] =
          inWorld(placement, Arrays.copyOfRange(vertices, 3 * corners[n], 3 * corners[n] + 3));
    }
    return triangles;
  }

  /** A point of the mesh. */
  public static double[] inWorld(Placement placement, double... point) {
    double[] scales = placement.scales();
    double[] scaled = {point[0] * scales[0], point[1] * scales[1], point[2] * scales[2], 0};
    double half = Math.toRadians(placement.turn()) / 2;
    double[] q =
        placement.hasRotation()
            ? placement.rotation()
            : new double[] {0, 0, Math.sin(half), Math.cos(half)};
    double[] turned = times(times(q, scaled), new double[] {-q[0], -q[1], -q[2], q[3]});
    return new double[] {
      placement.x() + turned[0], placement.y() + turned[1], placement.z() + turned[2]
    };
  }

  /** Hamilton's product of two quaternions, each with its real part last. */
  private static double[] times(double[] a, double[] b) {
    return new double[] {
      a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
      a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
      a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
      a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]
    };
  }
}
