package dev.talus.jolt;

import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.readonly.RVec3Arg;

/** The point of the world that is Jolt's (0, 0, 0). From there, (x, y, z) is Jolt's (x, z, -y). */
record Origin(double x, double y, double z) {
  /** The metres from the origin within which a float is off by at most 2 mm. */
  static final int REACH = 65_536;

  Origin {
    if (!(Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z))) {
      throw new IllegalArgumentException(
          "an origin must be finite, not (%s, %s, %s)".formatted(x, y, z));
    }
  }

  RVec3 toJolt(double worldX, double worldY, double worldZ) {
    return new RVec3(worldX - x, worldZ - z, y - worldY);
  }

  double[] toTalus(RVec3Arg point) {
    return new double[] {x + point.xx(), y - point.zz(), z + point.yy()};
  }
}
