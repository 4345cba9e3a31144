package dev.talus.internal.town;

import dev.talus.Box;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Rotation;
import dev.talus.internal.geometry.Transform;
import java.util.Arrays;

/**
 * The poses of many placements, side by side in arrays. An upright pose takes six doubles. Only a
 * column that has a scale pays for one more, and one that has any other pose for three.
 */
public final class PoseColumn {
  private static final int STRIDE = 6;

  // After x, y and z come a turn's cosine, sine and degrees, or a quaternion's x, y and z.
  private static final int COSINE = 3;
  private static final int SINE = 4;
  private static final int DEGREES = 5;

  private static final int EXTRA_STRIDE = 3;

  /** NaN for a turn. */
  private static final int W = 0;

  private static final int SCALE_Y = 1;
  private static final int SCALE_Z = 2;

  private final double[] main;

  /** Along x; none while all are 1. */
  private double[] scales;

  private double[] extra;

  PoseColumn(int rows) {
    this(new double[STRIDE * rows], new double[0], new double[0]);
  }

  private PoseColumn(double[] main, double[] scales, double[] extra) {
    this.scales = scales;
    this.main = main;
    this.extra = extra;
  }

  PoseColumn copy() {
    return new PoseColumn(main.clone(), scales.clone(), extra.clone());
  }

  void set(int row, Pose pose) {
    Rotation r = pose.rotation();
    int at = STRIDE * row;
    setPosition(row, pose.x(), pose.y(), pose.z());
    main[at + COSINE] = r.isTurn() ? Rotation.cosine(r.turn()) : r.x();
    main[at + SINE] = r.isTurn() ? Rotation.sine(r.turn()) : r.y();
    main[at + DEGREES] = r.isTurn() ? r.turn() : r.z();
    setScale(row, pose.scaleX());
    setExtra(row, r.isTurn() ? Double.NaN : r.w(), pose.scaleY(), pose.scaleZ());
  }

  void setPosition(int row, double x, double y, double z) {
    main[STRIDE * row] = x;
    main[STRIDE * row + 1] = y;
    main[STRIDE * row + 2] = z;
  }

  /** To a unit quaternion. */
  void setRotation(int row, double x, double y, double z, double w) {
    main[STRIDE * row + COSINE] = x;
    main[STRIDE * row + SINE] = y;
    main[STRIDE * row + DEGREES] = z;
    setExtra(row, w, scale(row, SCALE_Y), scale(row, SCALE_Z));
  }

  void copy(PoseColumn from, int fromRow, int row) {
    System.arraycopy(from.main, STRIDE * fromRow, main, STRIDE * row, STRIDE);
    setScale(row, from.scale(fromRow));
    setExtra(row, from.w(fromRow), from.scale(fromRow, SCALE_Y), from.scale(fromRow, SCALE_Z));
  }

  private void setScale(int row, double scale) {
    if (scales.length == 0 && scale != 1) {
      scales = new double[main.length / STRIDE];
      Arrays.fill(scales, 1);
    }
    if (scales.length > 0) {
      scales[row] = scale;
    }
  }

  private void setExtra(int row, double w, double scaleY, double scaleZ) {
    if (extra.length == 0) {
      if (Double.isNaN(w) && scaleY == scale(row) && scaleZ == scale(row)) {
        return;
      }
      extra = new double[main.length / STRIDE * EXTRA_STRIDE];
      for (int other = 0; other < main.length / STRIDE; other++) {
        setExtra(other, Double.NaN, scale(other), scale(other));
      }
    }
    extra[EXTRA_STRIDE * row + W] = w;
    extra[EXTRA_STRIDE * row + SCALE_Y] = scaleY;
    extra[EXTRA_STRIDE * row + SCALE_Z] = scaleZ;
  }

  private double w(int row) {
    return extra.length == 0 ? Double.NaN : extra[EXTRA_STRIDE * row + W];
  }

  private double scale(int row, int field) {
    return extra.length == 0 ? scale(row) : extra[EXTRA_STRIDE * row + field];
  }

  Pose get(int row) {
    int at = STRIDE * row;
    Rotation rotation =
        Double.isNaN(w(row))
            ? Rotation.ofTurn(main[at + DEGREES])
            : Rotation.ofQuaternion(main[at + COSINE], main[at + SINE], main[at + DEGREES], w(row));
    return new Pose(
        main[at],
        main[at + 1],
        main[at + 2],
        rotation,
        scale(row),
        scale(row, SCALE_Y),
        scale(row, SCALE_Z));
  }

  /** Sets a transform to a row's pose, and returns it. */
  public Transform load(int row, Transform transform) {
    int at = STRIDE * row;
    transform
        .at(main[at], main[at + 1], main[at + 2])
        .scaled(scale(row), scale(row, SCALE_Y), scale(row, SCALE_Z));
    return Double.isNaN(w(row))
        ? transform.turned(main[at + COSINE], main[at + SINE])
        : transform.rotated(main[at + COSINE], main[at + SINE], main[at + DEGREES], w(row));
  }

  /** As {@link Pose#isUpright}. The methods below are for such a row. */
  public boolean isUpright(int row) {
    return scale(row) > 0
        && (extra.length == 0
            || (Double.isNaN(w(row))
                && scale(row, SCALE_Y) == scale(row)
                && scale(row, SCALE_Z) == scale(row)));
  }

  public double scale(int row) {
    return scales.length == 0 ? 1 : scales[row];
  }

  public double altitude(int row) {
    return main[STRIDE * row + 2];
  }

  /** Metres from the placement's origin to a position, along the mesh's x axis. */
  public double alongX(int row, double x, double y) {
    int at = STRIDE * row;
    return (x - main[at]) * main[at + COSINE] + (y - main[at + 1]) * main[at + SINE];
  }

  public double alongY(int row, double x, double y) {
    int at = STRIDE * row;
    return (y - main[at + 1]) * main[at + COSINE] - (x - main[at]) * main[at + SINE];
  }

  /** False only if a box of the mesh lies wholly beside a square of the world, seen from above. */
  public boolean mayCover(int row, Box inMesh, double centreX, double centreY, double half) {
    double reach =
        half * (Math.abs(main[STRIDE * row + COSINE]) + Math.abs(main[STRIDE * row + SINE]));
    double x = alongX(row, centreX, centreY);
    double y = alongY(row, centreX, centreY);
    return x + reach >= inMesh.minX() * scale(row)
        && x - reach <= inMesh.maxX() * scale(row)
        && y + reach >= inMesh.minY() * scale(row)
        && y - reach <= inMesh.maxY() * scale(row);
  }
}
