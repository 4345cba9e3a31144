package dev.talus.jolt;

import com.github.stephengold.joltjni.AaBox;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.readonly.RVec3Arg;
import dev.talus.Box;

/** The point of the world that is Jolt's (0, 0, 0). From there, (x, y, z) is Jolt's (x, z, -y). */
record Origin(double x, double y, double z) {
  /** The metres from the origin within which a float is off by at most 2 mm. */
  static final int REACH = 65_536;

  /** Stands for an infinite side. Jolt's broad phase keeps larger values for empty nodes. */
  private static final double FAR = 1e14;

  Origin {
    if (!(Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z))) {
      throw new IllegalArgumentException(
          "an origin must be finite, not (%s, %s, %s)".formatted(x, y, z));
    }
  }

  RVec3 toJolt(double worldX, double worldY, double worldZ) {
    return new RVec3(worldX - x, worldZ - z, y - worldY);
  }

  /** The caller closes it. */
  AaBox toJolt(Box box) {
    return new AaBox(
        corner(box.minX(), box.maxY(), box.minZ()), corner(box.maxX(), box.minY(), box.maxZ()));
  }

  private RVec3 corner(double worldX, double worldY, double worldZ) {
    return toJolt(
        Math.clamp(worldX, -FAR, FAR),
        Math.clamp(worldY, -FAR, FAR),
        Math.clamp(worldZ, -FAR, FAR));
  }

  Box toTalus(AaBox box) {
    double[] a = toTalus(new RVec3(box.getMin()));
    double[] b = toTalus(new RVec3(box.getMax()));
    return Box.of(a[0], a[1], a[2], b[0], b[1], b[2]);
  }

  double[] toTalus(RVec3Arg point) {
    return new double[] {x + point.xx(), y - point.zz(), z + point.yy()};
  }
}
