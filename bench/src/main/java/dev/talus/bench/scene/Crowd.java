package dev.talus.bench.scene;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.SplittableRandom;

/**
 * Standard walkers all over the town, indoors and out. Each starts with room around it, and paces a
 * metre there and back at 1.5 m a second and 30 ticks.
 */
public final class Crowd {
  public static final int BODIES = 50_000;
  public static final double PACE = 0.05;
  private static final int TICKS_EACH_WAY = 20;

  public final double[] xs;
  public final double[] ys;
  public final float[] zs;
  public final double[] dxs;
  public final double[] dys;
  public final Walker.Stop[] stops;
  public final Snapshot town = Scene.TOWN.snapshot();

  private final Walker.Bodies bodies;
  private int ticks;

  public Crowd(int count) {
    xs = new double[count];
    ys = new double[count];
    zs = new float[count];
    dxs = new double[count];
    dys = new double[count];
    stops = new Walker.Stop[count];
    bodies = Walker.Bodies.of(xs, ys, zs).withStops(stops);
    SplittableRandom random = new SplittableRandom(6);
    for (int k = 0; k < xs.length; k++) {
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

  public void walk() {
    town.walk(Walker.standard(), bodies, dxs, dys);
    endTick();
  }

  public void endTick() {
    if (++ticks % TICKS_EACH_WAY == 0) {
      for (int k = 0; k < xs.length; k++) {
        dxs[k] = -dxs[k];
        dys[k] = -dys[k];
      }
    }
  }
}
