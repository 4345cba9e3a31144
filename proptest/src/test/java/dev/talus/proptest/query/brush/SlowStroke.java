package dev.talus.proptest.query.brush;

import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Terrain;
import dev.talus.proptest.support.Reference;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A random stroke, and what the manual says that it does: in metres, on whole arrays, always
 * reading from a copy. Its shapes lie on quarters of a cell, so borders often pass through samples.
 */
final class SlowStroke {
  private enum Kind {
    RAISE,
    LOWER,
    FLATTEN,
    MEAN,
    SET,
    SMOOTH,
    REVERT,
    HOLE,
    CLOSE,
    PAINT
  }

  private final Grid grid;
  private final Kind kind;
  private final boolean round;
  private final double x;
  private final double y;
  private final double halfWidth;
  private final double halfDepth;
  private final double value;
  private final int reach;
  private final double strength;
  private final double falloff;
  private final boolean limited;

  SlowStroke(Random random, Grid grid) {
    this.grid = grid;
    kind = Kind.values()[random.nextInt(Kind.values().length)];
    round = random.nextBoolean();
    x = grid.x(grid.firstI()) + quarters(random, grid.columns()) * grid.stepX();
    y = grid.y(grid.firstJ()) + quarters(random, grid.rows()) * grid.stepY();
    int most = new int[] {1, 12, 100, 1200}[random.nextInt(4)];
    halfWidth = random.nextInt(most) / 4.0 * Math.abs(grid.stepX());
    halfDepth = round ? halfWidth : random.nextInt(most) / 4.0 * Math.abs(grid.stepY());
    value = random.nextDouble(-100, 100);
    reach = random.nextInt(12) == 0 ? 16 : 1 + random.nextInt(4);
    strength = random.nextBoolean() ? 1 : random.nextDouble();
    falloff = random.nextBoolean() ? Double.NaN : random.nextInt(5) / 4.0;
    limited = random.nextInt(3) == 0;
  }

  private static double quarters(Random random, int samples) {
    int cells = random.nextInt(-2, samples + 2);
    return (random.nextBoolean() ? cells / 128 * 128 : cells) + random.nextInt(-4, 5) / 4.0;
  }

  long apply(Edit edit, Terrain earlier) {
    Brush brush = brush(earlier).withStrength(strength);
    if (!Double.isNaN(falloff)) {
      brush = brush.withFalloff(falloff);
    }
    if (limited) {
      brush = brush.withHeightRange(-40, 60).withLimits(earlier, 10, 25);
    }
    return round
        ? edit.brushCircle(brush, x, y, halfWidth)
        : edit.brushBox(brush, x + halfWidth, y - halfDepth, x - halfWidth, y + halfDepth);
  }

  private Brush brush(Terrain earlier) {
    return switch (kind) {
      case RAISE -> Brush.raise(value);
      case LOWER -> Brush.lower(value);
      case FLATTEN -> Brush.flatten(value);
      case MEAN -> Brush.flatten();
      case SET -> Brush.set(value);
      case SMOOTH -> Brush.smooth(reach);
      case REVERT -> Brush.revert(earlier);
      case HOLE -> Brush.hole();
      case CLOSE -> Brush.closeHoles();
      case PAINT -> Brush.paint(reach);
    };
  }

  long apply(Reference model, Reference earlier) {
    Reference before = model.copy();
    boolean onCells = kind == Kind.HOLE || kind == Kind.CLOSE || kind == Kind.PAINT;
    double mean = kind == Kind.MEAN ? mean(before) : 0;
    long covered = 0;
    for (int i = grid.lastI() - (onCells ? 1 : 0); i >= grid.firstI(); i--) {
      for (int j = grid.lastJ() - (onCells ? 1 : 0); j >= grid.firstJ(); j--) {
        if (!covers(i, j, onCells ? 0.5 : 0)) {
          continue;
        }
        covered++;
        if (kind == Kind.PAINT) {
          model.materials[model.cell(i, j)] = reach;
        } else if (onCells) {
          model.holes[model.cell(i, j)] = kind == Kind.HOLE;
        } else {
          model.heights[model.sample(i, j)] = height(before, earlier, i, j, mean);
        }
      }
    }
    return covered;
  }

  private double inside(int i, int j, double offset) {
    double dx = Math.abs(grid.x(i) + offset * grid.stepX() - x);
    double dy = Math.abs(grid.y(j) + offset * grid.stepY() - y);
    return round ? halfWidth - Math.hypot(dx, dy) : Math.min(halfWidth - dx, halfDepth - dy);
  }

  private boolean covers(int i, int j, double offset) {
    return inside(i, j, offset) >= -1e-6 * Math.min(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
  }

  private double mean(Reference before) {
    return IntStream.range(0, before.heights.length)
        .filter(
            n -> covers(grid.firstI() + n % grid.columns(), grid.firstJ() + n / grid.columns(), 0))
        .mapToDouble(n -> before.heights[n])
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  private float height(Reference before, Reference earlier, int i, int j, double mean) {
    double old = at(before, i, j);
    double base = at(earlier, i, j);
    double target =
        switch (kind) {
          case RAISE -> old + value;
          case LOWER -> old - value;
          case MEAN -> mean;
          case SMOOTH -> neighbours(before, i, j);
          case REVERT -> base;
          default -> value;
        };
    double share = Double.isNaN(falloff) ? (round && kind != Kind.SET ? 1 : 0) : falloff;
    double band = share * Math.min(halfWidth, halfDepth);
    double t = band == 0 ? 1 : Math.clamp(inside(i, j, 0) / band, 0, 1);
    double weight = strength * (3 * Math.pow(t, 2) - 2 * Math.pow(t, 3));
    double height = (1 - weight) * old + weight * target;
    if (Double.isNaN(old) && kind == Kind.SET) {
      height = value;
    }
    if (Double.isNaN(height)) {
      return (float) old;
    }
    return (float)
        (limited ? limit(limit(height, old, -40, 60), old, base - 10, base + 25) : height);
  }

  private static double limit(double height, double old, double low, double high) {
    if (height > high && !(height <= old)) {
      return old > high ? old : high;
    }
    if (height < low && !(height >= old)) {
      return old < low ? old : low;
    }
    return height;
  }

  private double neighbours(Reference before, int i, int j) {
    double sum = 0;
    int count = 0;
    for (int di = -reach; di <= reach; di++) {
      for (int dj = -reach; dj <= reach; dj++) {
        if (!Double.isNaN(at(before, i + di, j + dj) + at(before, i - di, j - dj))) {
          sum += at(before, i + di, j + dj);
          count++;
        }
      }
    }
    return sum / count;
  }

  private double at(Reference model, int i, int j) {
    boolean inGrid =
        i >= grid.firstI() && i <= grid.lastI() && j >= grid.firstJ() && j <= grid.lastJ();
    return inGrid ? model.heights[model.sample(i, j)] : Double.NaN;
  }

  @Override
  public String toString() {
    return "%s, round %s, at %s, %s, half sizes %s, %s, falloff %s, on %s"
        .formatted(kind, round, x, y, halfWidth, halfDepth, falloff, grid);
  }
}
