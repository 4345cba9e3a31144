package dev.talus.bench.scene;

import dev.talus.Walker;

/** A {@link Crowd} under gravity, in which each body jumps 0.6 m high every three seconds. */
public final class JumpingCrowd {
  public static final double TICK = 1.0 / 30;
  public static final double GRAVITY = 9.81;

  private static final double JUMP = 3.6;
  private static final int TICKS_A_JUMP = 90;

  public final Crowd crowd;
  public final Walker.State[] states;

  private final Walker.Bodies bodies;
  private final double[] dzs;
  private int ticks;

  public JumpingCrowd(int count) {
    crowd = new Crowd(count);
    states = new Walker.State[count];
    dzs = new double[count];
    bodies = Walker.Bodies.of(crowd.xs, crowd.ys, crowd.zs).withStates(states);
  }

  /** A body's metres a second upwards in some tick, from those of the tick before. */
  public static double speed(int body, int tick, boolean grounded, double before) {
    double start = !grounded ? before : (body + tick) % TICKS_A_JUMP == 0 ? JUMP : 0;
    return start - GRAVITY * TICK;
  }

  public void move() {
    for (int k = 0; k < dzs.length; k++) {
      dzs[k] = TICK * speed(k, ticks, states[k] == Walker.State.GROUNDED, dzs[k] * (1 / TICK));
    }
    crowd.town.move(Walker.standard(), bodies, crowd.dxs, crowd.dys, dzs);
    crowd.endTick();
    ticks++;
  }
}
