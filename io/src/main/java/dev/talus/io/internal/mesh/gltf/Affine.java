package dev.talus.io.internal.mesh.gltf;

/** A transform of space, as glTF keeps it: 4 x 4 numbers, a column at a time. */
final class Affine {
  static final Affine IDENTITY =
      new Affine(new double[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});

  private final double[] m;

  Affine(double[] columns) {
    m = columns;
  }

  /** Scales, then rotates by the quaternion (x, y, z, w), then translates. */
  static Affine of(double[] translation, double[] q, double[] scale) {
    // Files round their quaternions, so the length is not quite 1.
    double twice = 2 / (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    double[] m = IDENTITY.m.clone();
    for (int i = 0; i < 3; i++) {
      int j = (i + 1) % 3;
      int k = (i + 2) % 3;
      m[4 * i + i] = scale[i] * (1 - twice * (q[j] * q[j] + q[k] * q[k]));
      m[4 * i + j] = scale[i] * twice * (q[i] * q[j] + q[k] * q[3]);
      m[4 * i + k] = scale[i] * twice * (q[i] * q[k] - q[j] * q[3]);
      m[12 + i] = translation[i];
    }
    return new Affine(m);
  }

  /** The transform that applies the other one first. */
  Affine after(Affine other) {
    double[] product = new double[16];
    for (int n = 0; n < 16; n++) {
      for (int k = 0; k < 4; k++) {
        product[n] += m[4 * k + n % 4] * other.m[n / 4 * 4 + k];
      }
    }
    return new Affine(product);
  }

  void apply(double[] points, int at, double[] out) {
    for (int axis = 0; axis < 3; axis++) {
      out[axis] =
          m[axis] * points[at]
              + m[4 + axis] * points[at + 1]
              + m[8 + axis] * points[at + 2]
              + m[12 + axis];
    }
  }

  boolean mirrors() {
    return m[0] * (m[5] * m[10] - m[6] * m[9])
            + m[1] * (m[6] * m[8] - m[4] * m[10])
            + m[2] * (m[4] * m[9] - m[5] * m[8])
        < 0;
  }
}
