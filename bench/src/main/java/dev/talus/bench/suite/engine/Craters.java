package dev.talus.bench.suite.engine;

import dev.talus.Brush;
import dev.talus.World;
import java.util.SplittableRandom;

/** Craters with a radius of 3 m, at random places in a square. */
final class Craters {
  private final World world;
  private final double from;
  private final double to;
  private final SplittableRandom random = new SplittableRandom(1);

  // The crater that is open, if its depth is not 0.
  private double x;
  private double y;
  private double dug;

  Craters(World world, double from, double to) {
    this.world = world;
    this.from = from;
    this.to = to;
  }

  /** Every other call fills the last crater, or a small world would grow ever rougher. */
  void dig(double depth) {
    if (dug == 0) {
      x = random.nextDouble(from, to);
      y = random.nextDouble(from, to);
    }
    Brush brush = dug == 0 ? Brush.lower(depth) : Brush.raise(dug);
    world.publish(edit -> edit.brushCircle(brush, x, y, 3));
    dug = dug == 0 ? depth : 0;
  }
}
