package dev.talus.internal.walk;

import dev.talus.Walker;
import dev.talus.internal.batch.BodyArrays;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Cells;
import org.jspecify.annotations.Nullable;

/** Runs the {@link Controller} over a batch of bodies. */
public final class Walk extends Pool.Item {
  private static final Pool<Walk> POOL = new Pool<>(Walk::new);

  private static final int BLOCK = 64;

  private final WalkLimits limits = new WalkLimits();
  private final Surroundings around = new Surroundings();
  private final Controller controller = new Controller(limits, around);

  private final Itinerary itinerary = new Itinerary();
  private final double[] xs = new double[BLOCK];
  private final double[] ys = new double[BLOCK];
  private final float[] heights = new float[BLOCK];

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the early loads.
  private double touched;

  private Walk() {}

  /**
   * Moves the bodies {@code from} up to but not including {@code to}, whose bounds the caller has
   * checked. Without {@code dzs} they keep to the ground. If this throws, no body has moved.
   *
   * @param proof throws unless the pages that have been read were the revision's
   */
  public static <P> void all(
      Cells cells,
      TownIndex town,
      long revision,
      Runnable proof,
      Walker walker,
      BodyArrays bodies,
      Positions<P> kind,
      P dxs,
      P dys,
      @Nullable P dzs,
      int from,
      int to) {
    bodies.load(from, to);
    try (Walk walk = POOL.borrow()) {
      double cell = 1 / Math.max(Math.abs(cells.perX), Math.abs(cells.perY));
      walk.limits.set(walker, cell, dzs != null);
      walk.around.use(cells, town, walker.layers());
      walk.controller.anchors.revision = revision;
      walk.controller.feet.nearby.prepare();
      walk.controller.feet.lookahead.distant.prepare();
      walk.run(bodies, kind, dxs, dys, dzs, from, to);
      proof.run();
    } catch (RuntimeException | Error e) {
      bodies.undo(from, to);
      throw e;
    }
    bodies.store(from, to);
  }

  private <P> void run(
      BodyArrays bodies, Positions<P> kind, P dxs, P dys, @Nullable P dzs, int from, int to) {
    for (int first = from, count; first < to; first += count) {
      count = Math.min(to - first, Itinerary.CAPACITY);
      itinerary.plan(bodies.xs, bodies.ys, first, first + count);
      for (int place = 0; place < count; place += BLOCK) {
        block(bodies, kind, dxs, dys, dzs, place, Math.min(count, place + BLOCK));
      }
    }
  }

  /** Short loops of loads come first, in which the processor overlaps the cache misses. */
  private <P> void block(
      BodyArrays bodies, Positions<P> kind, P dxs, P dys, @Nullable P dzs, int from, int to) {
    double sum = 0;
    for (int place = from; place < to; place++) {
      int k = itinerary.body(place);
      xs[place - from] = bodies.xs[k];
      ys[place - from] = bodies.ys[k];
      sum +=
          bodies.touch(k) + kind.at(dxs, k) + kind.at(dys, k) + (dzs == null ? 0 : kind.at(dzs, k));
    }
    touched = sum;
    around.cells.surface.heights(xs, ys, to - from, heights);
    for (int place = from; place < to; place++) {
      int k = itinerary.body(place);
      around.know(xs[place - from], ys[place - from], heights[place - from]);
      controller.move(
          bodies, k, kind.at(dxs, k), kind.at(dys, k), dzs == null ? 0 : kind.at(dzs, k));
    }
  }

  @Override
  public void close() {
    around.forget();
    controller.feet.nearby.forget();
    controller.feet.lookahead.distant.forget();
    super.close();
  }
}
