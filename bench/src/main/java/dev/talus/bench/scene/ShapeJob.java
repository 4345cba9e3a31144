package dev.talus.bench.scene;

import dev.talus.Hit;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.bench.harness.Memo;
import java.util.SplittableRandom;

/** Shapes all over the town, indoors and out, and their paths. */
public enum ShapeJob {
  SHORT_SPHERES(Kind.SPHERE, 0.2),
  LONG_SPHERES(Kind.SPHERE, 20),
  SHORT_CAPSULES(Kind.CAPSULE, 0.2),
  LONG_CAPSULES(Kind.CAPSULE, 20),
  SHORT_BOXES(Kind.BOX, 0.2),
  LONG_BOXES(Kind.BOX, 20),
  /** Capsules that have sunk up to 5 cm into what they stand on. */
  CONTACTS(Kind.CAPSULE, 0);

  /** Few enough for Jolt's slowest job to take a tenth of a second. */
  public static final int SHAPES = 1 << 14;

  public static final float RADIUS = 0.3f;
  public static final float HEIGHT = 1.8f;

  /** The box is a cube, and tilted by this angle in radians about x. */
  public static final float SIDE = 0.8f;

  public static final double TILT = 0.5;

  private static final Memo<ShapeJob, Segments> PATHS = new Memo<>(ShapeJob::makePaths);

  public enum Kind {
    SPHERE,
    CAPSULE,
    BOX
  }

  public final Kind kind;
  private final double length;

  ShapeJob(Kind kind, double length) {
    this.kind = kind;
    this.length = length;
  }

  public Shape shape() {
    return switch (kind) {
      case SPHERE -> Shape.sphere(RADIUS);
      case CAPSULE -> Shape.capsule(RADIUS, HEIGHT);
      case BOX ->
          Shape.box(SIDE, SIDE, SIDE).withRotation(Math.sin(TILT / 2), 0, 0, Math.cos(TILT / 2));
    };
  }

  public Segments paths() {
    return PATHS.get(this);
  }

  /**
   * A shape is dropped from 2 m over the terrain, and starts a little above where it lands: up to
   * 0.2 m on a short path, which goes any way, and up to 1 m on a long one, which is within 15
   * degrees of level.
   */
  private Segments makePaths() {
    Snapshot town = Scene.TOWN.snapshot();
    Shape shape = shape();
    Segments paths = new Segments(SHAPES);
    SplittableRandom random = new SplittableRandom(15);
    Hit hit = new Hit();
    for (int k = 0; k < SHAPES; ) {
      float x = random.nextFloat(25, 999);
      float y = random.nextFloat(25, 999);
      double top = town.height(x, y) + 2.0;
      double lift =
          length == 0 ? -random.nextDouble(0.05) : random.nextDouble(0.01, Math.min(1, length));
      if (town.sweep(shape, x, y, top, 0, 0, -1, 9, hit) && hit.distance() > Math.max(0, lift)) {
        double z = top - hit.distance() + lift;
        double turn = random.nextDouble(Math.TAU);
        double rise = random.nextDouble(-1, 1) * (length > 1 ? Math.sin(Math.toRadians(15)) : 1);
        double run = length * Math.sqrt(1 - rise * rise);
        Segments.set(paths.from, k, x, y, z);
        Segments.set(
            paths.to, k++, x + run * Math.cos(turn), y + run * Math.sin(turn), z + length * rise);
      }
    }
    return paths;
  }
}
