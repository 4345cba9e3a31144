package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.NONE;

import dev.talus.Walker.Stop;
import dev.talus.internal.walk.Stance.Support;

/** Takes a body along a displacement: stride after stride, each with its share of rise or fall. */
final class Travel {
  /** In metres: far beyond what the tries allow, and short enough to be squared. */
  static final double FARTHEST = 1e15;

  /** How often one fall may come down on a steep slope, slide, and fall on. */
  private static final int MOST_SLIDES = 64;

  final Stride stride;

  /** Whether the body's head was stopped on its way up. */
  boolean metCeiling;

  private final WalkLimits limits;
  private final Feet feet;

  /** Whether the faces that the feet have gathered are good for the next stride. */
  private boolean isReady;

  Travel(WalkLimits limits, Surroundings around, Feet feet) {
    this.limits = limits;
    this.feet = feet;
    stride = new Stride(limits, around, feet);
  }

  /** Starts on another body. */
  void reset() {
    stride.reset();
    metCeiling = false;
  }

  /**
   * Each stride sets out in the first direction again, so one long move is like many short ones.
   * The feet must be ready for the first.
   */
  void by(double dx, double dy, double dz, double length) {
    isReady = true;
    double startX = feet.here().plumb.x;
    double startY = feet.here().plumb.y;
    double ux = dx / length;
    double uy = dy / length;
    double upLeft = dz;
    for (double done = 0; done < length; ) {
      double piece = Math.min(length - done, limits.stride);
      boolean last = piece == length - done;
      done = last ? length : done + piece;
      double up = last ? upLeft : dz * (piece / length);
      upLeft -= up;
      if (!isReady) {
        feet.lookAround(piece, 0);
      }
      if (up > 0) {
        rise(up, piece);
      }
      // Rounding does not add up, and an unhindered body arrives exactly.
      boolean isOnCourse = stride.stopped == Stop.NONE;
      Plumb at = feet.here().plumb;
      double toX = !isOnCourse ? at.x + ux * piece : last ? startX + dx : startX + ux * done;
      double toY = !isOnCourse ? at.y + uy * piece : last ? startY + dy : startY + uy * done;
      boolean goesOn = stride.take(toX, toY, ux, uy, piece);
      isReady = false;
      double level = feet.here().level;
      if (up < 0) {
        fall(-up);
      }
      // A body that is stopped may yet rise over what stops it, or fall clear of it.
      boolean changes = up > 0 ? !metCeiling : feet.here().level != level;
      if (stride.stopped == Stop.LIMIT || !(goesOn || changes)) {
        break;
      }
    }
    if (upLeft > 0) {
      rise(upLeft, 0);
    } else if (upLeft < 0) {
      fall(-upLeft);
    }
  }

  /** Leaves the feet ready to go some distance. */
  private void rise(double height, double distance) {
    if (height > limits.knee || !isReady) {
      feet.lookAround(distance, height);
    }
    Stance here = feet.here();
    double z = here.level;
    double ceiling = here.lowestAbove(z + limits.head - WalkLimits.TOLERANCE);
    int face = here.blocker;
    if (here.plumb.terrain > z + limits.knee && here.plumb.terrain < ceiling) {
      ceiling = here.plumb.terrain;
      face = NONE;
    }
    double reached = Math.min(z + height, Math.max(z, ceiling - limits.height));
    if (ceiling - limits.height < z + height) {
      metCeiling = true;
      stride.stop(Stop.WALL, face);
    }
    if (reached > z) {
      here.look(here.plumb.x, here.plumb.y, reached);
      here.hang(reached);
    }
  }

  /** What is left of a fall when the body is on a steep slope takes it down the slope. */
  private void fall(double depth) {
    double left = drop(depth);
    for (int n = 0; n < MOST_SLIDES && left > 0 && feet.isSliding(); n++) {
      Stance here = feet.here();
      double nx = here.normal(0);
      double ny = here.normal(1);
      double tilt = Math.sqrt(nx * nx + ny * ny);
      double run = left * tilt * here.normal(2);
      double piece = Math.min(run, limits.stride);
      double share = piece == run ? left : left * piece / run;
      left -= share;
      feet.lookAround(piece, 0);
      double ux = nx / tilt;
      double uy = ny / tilt;
      boolean goesOn =
          stride.take(here.plumb.x + ux * piece, here.plumb.y + uy * piece, ux, uy, piece);
      if (feet.here().support == Support.NOTHING) {
        left = drop(left + share * tilt * tilt);
      }
      if (!goesOn) {
        return;
      }
      if (stride.stopped == Stop.NONE) {
        stride.stop(Stop.SLOPE, feet.here().face());
      }
    }
  }

  /** Lowers a body that is in the air, and returns how much of the depth is left. */
  private double drop(double depth) {
    Stance here = feet.here();
    double z = here.level;
    if (here.support != Support.NOTHING) {
      return depth;
    }
    if (!here.restFrom(z)) {
      here.hang(z);
      return 0;
    }
    if (here.level >= z - depth) {
      return depth - Math.max(0, z - here.level);
    }
    here.look(here.plumb.x, here.plumb.y, z - depth);
    here.hang(z - depth);
    return 0;
  }
}
