package dev.talus.jme;

import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import dev.talus.Box;
import dev.talus.Mesh;
import dev.talus.Placement;

/**
 * A mesh of the town in the engine's axes. It is measured from its own middle, so that floats hold
 * it even if it was modelled in map coordinates.
 *
 * <p>The engine draws the wrong side of a mesh with a negative scale, and Bullet refuses one. So a
 * mirrored placement gets a copy that is mirrored along x, and every scale is positive.
 */
final class CentredMesh {
  /** In the Talus mesh's own coordinates. */
  final double[] centre;

  final float[] positions;
  final int[] triangles;
  final int[] materials;

  private CentredMesh(Mesh mesh) {
    Box box = Placement.of(mesh).bounds();
    centre =
        new double[] {
          (box.minX() + box.maxX()) / 2,
          (box.minY() + box.maxY()) / 2,
          (box.minZ() + box.maxZ()) / 2
        };
    positions = JmeView.toJme(mesh.vertices(), centre);
    triangles = mesh.triangles();
    materials = mesh.materials();
  }

  static CentredMesh of(Mesh mesh, boolean mirrored) {
    CentredMesh centred = new CentredMesh(mesh);
    if (mirrored) {
      centred.mirror();
    }
    return centred;
  }

  private void mirror() {
    for (int at = 0; at < positions.length; at += 3) {
      positions[at] = -positions[at];
    }
    for (int at = 0; at < triangles.length; at += 3) {
      int second = triangles[at + 1];
      triangles[at + 1] = triangles[at + 2];
      triangles[at + 2] = second;
    }
  }

  static boolean isMirrored(Placement placement) {
    double[] scales = placement.scales();
    return scales[0] * scales[1] * scales[2] < 0;
  }

  /** What puts a mesh with a centre, and mirrored if need be, where a placement has it. */
  static Transform transform(double[] centre, Placement placement, JmeView view) {
    double[] m = placement.matrix();
    double[] at = new double[3];
    for (int n = 0; n < 3; n++) {
      at[n] = m[n] * centre[0] + m[4 + n] * centre[1] + m[8 + n] * centre[2] + m[12 + n];
    }
    double[] q = placement.rotation();
    double[] s = placement.scales();
    Quaternion rotation = new Quaternion((float) q[0], (float) q[2], (float) -q[1], (float) q[3]);
    return new Transform(
        view.toJme(at[0], at[1], at[2]),
        rotation.multLocal(halfTurn(s[1] < 0, s[2] < 0)),
        new Vector3f((float) Math.abs(s[0]), (float) Math.abs(s[2]), (float) Math.abs(s[1])));
  }

  /**
   * With the mirror taken out, none or two of Talus's axes are reversed, and two are half a turn
   * about the third.
   */
  private static Quaternion halfTurn(boolean reversedY, boolean reversedZ) {
    if (reversedY) {
      return reversedZ ? new Quaternion(1, 0, 0, 0) : new Quaternion(0, 1, 0, 0);
    }
    return reversedZ ? new Quaternion(0, 0, 1, 0) : Quaternion.IDENTITY;
  }
}
