package dev.talus.bench;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.SplittableRandom;

/**
 * Standard walkers all over the standard town, indoors and out. Each starts with room around it,
 * and paces a metre there and back at 1.5 m a second and 30 ticks.
 */
final class Crowd {
  static final int BODIES = 50_000;
  static final double PACE = 0.05;
  static final int TICKS_EACH_WAY = 20;

  final double[] xs = new double[BODIES];
  final double[] ys = new double[BODIES];
  final float[] zs = new float[BODIES];
  final double[] dxs = new double[BODIES];
  final double[] dys = new double[BODIES];
  final Walker.Stop[] stops = new Walker.Stop[BODIES];
  final Walker.Bodies bodies = Walker.Bodies.of(xs, ys, zs).withStops(stops);
  final Snapshot town = Town.of(Town.HOUSES).snapshot;

  private int ticks;

  Crowd() {
    SplittableRandom random = new SplittableRandom(6);
    for (int k = 0; k < BODIES; k++) {
      do {
        xs[k] = random.nextDouble(5, 1019);
        ys[k] = random.nextDouble(5, 1019);
        zs[k] = town.ground(Probe.collisionUp(), xs[k], ys[k]);
      } while (!hasRoom(xs[k], ys[k], zs[k]));
      double turn = random.nextDouble(2 * Math.PI);
      dxs[k] = PACE * Math.cos(turn);
      dys[k] = PACE * Math.sin(turn);
    }
  }

  private boolean hasRoom(double x, double y, double z) {
    for (int n = 0; n < 8; n++) {
      double turn = n * Math.PI / 4;
      double up = n % 2 == 0 ? 0.5 : 1.9;
      if (town.blocked(x, y, z + 1, x + 0.5 * Math.cos(turn), y + 0.5 * Math.sin(turn), z + up)) {
        return false;
      }
    }
    return true;
  }

  void walk() {
    town.walk(Walker.standard(), bodies, dxs, dys);
    endTick();
  }

  void endTick() {
    if (++ticks % TICKS_EACH_WAY == 0) {
      for (int k = 0; k < BODIES; k++) {
        dxs[k] = -dxs[k];
        dys[k] = -dys[k];
      }
    }
  }
}
