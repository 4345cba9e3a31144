package dev.talus.bench.scene;

import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.World;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Boxes the size of cars, which all move, turn and pitch in every tick, and as many rays that are
 * aimed at them. The cars drive to and fro through some frames that are made beforehand.
 */
public final class Traffic {
  public static final int CARS = 10_000;
  public static final float LENGTH = 4;
  public static final float WIDTH = 2;
  public static final float HEIGHT = 1.5f;

  private static final int FRAME_COUNT = 16;

  /** After this many ticks every car is back where it began. */
  public static final int CYCLE = 2 * FRAME_COUNT - 2;

  private static final double FIELD = 2000;
  private static final double METRES_A_TICK = 1;

  /**
   * One tick's work.
   *
   * @param poses x, y and z, and then a quaternion's x, y, z and w, for each car
   */
  @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
  public record Frame(double[][] poses, Segments shots) {}

  public final Frame[] frames = new Frame[FRAME_COUNT];

  private final World world = World.openReadOnly(Scene.TERRAIN.directory());
  private final Movers movers = Movers.create();
  private final long[] ids = new long[CARS];

  public Traffic() {
    Arrays.setAll(frames, Traffic::makeFrame);
    Placement car = Placement.of(Mesh.box(LENGTH, WIDTH, HEIGHT));
    Arrays.setAll(ids, _ -> movers.add(car));
  }

  /** The number of a tick's frame. */
  public static int frameAt(int tick) {
    return Math.min(tick % CYCLE, CYCLE - tick % CYCLE);
  }

  /** Has Talus pose the cars and cast the rays at them alone. */
  public void tick(int tick, Rays.Hits hits) {
    Frame frame = frames[frameAt(tick)];
    double[][] p = frame.poses;
    movers.move(ids, Vectors.of(p[0], p[1], p[2]), Vectors.of(p[3], p[4], p[5], p[6]));
    try (Snapshot now = world.snapshot(movers)) {
      now.cast(frame.shots.rays.withTarget(Rays.Target.TOWN), hits);
    }
  }

  private static Frame makeFrame(int number) {
    // The same seed for every frame, so that each car keeps its course.
    SplittableRandom random = new SplittableRandom(11);
    double[][] poses = new double[7][CARS];
    for (int car = 0; car < CARS; car++) {
      double course = random.nextDouble(Math.TAU);
      poses[0][car] = random.nextDouble(FIELD) + number * METRES_A_TICK * Math.cos(course);
      poses[1][car] = random.nextDouble(FIELD) + number * METRES_A_TICK * Math.sin(course);
      poses[2][car] = random.nextDouble(10);
      double halfYaw = (course + number * random.nextDouble(-0.05, 0.05)) / 2;
      double halfPitch = 0.1 * Math.sin(number + course);
      poses[3][car] = -Math.sin(halfYaw) * Math.sin(halfPitch);
      poses[4][car] = Math.cos(halfYaw) * Math.sin(halfPitch);
      poses[5][car] = Math.sin(halfYaw) * Math.cos(halfPitch);
      poses[6][car] = Math.cos(halfYaw) * Math.cos(halfPitch);
    }
    return new Frame(poses, shotsAt(poses, new SplittableRandom(number)));
  }

  /** From 50 m away and 20 m up, through a point within 2 m of a random car, and as far again. */
  private static Segments shotsAt(double[][] poses, SplittableRandom random) {
    Segments shots = new Segments(CARS);
    for (int k = 0; k < CARS; k++) {
      int car = random.nextInt(CARS);
      double x = poses[0][car] + random.nextDouble(-2, 2);
      double y = poses[1][car] + random.nextDouble(-2, 2);
      double z = poses[2][car];
      double bearing = random.nextDouble(Math.TAU);
      double dx = 50 * Math.cos(bearing);
      double dy = 50 * Math.sin(bearing);
      Segments.set(shots.from, k, x - dx, y - dy, z + 20);
      Segments.set(shots.to, k, x + dx, y + dy, z - 20);
    }
    return shots;
  }
}
