package dev.talus.viewer.internal.edit;

import dev.talus.Area;
import java.util.ArrayDeque;
import java.util.Deque;

/** The steps that can be undone and redone, within a bounded heap. */
final class History {
  private static final int MOST_STEPS = 200;
  private static final long MOST_BYTES = 48L << 20;

  /** A longer drag goes on in a new step. */
  private static final long MOST_STEP_BYTES = MOST_BYTES / 3;

  /** Each has its next step last. */
  final Deque<Step> done = new ArrayDeque<>();

  final Deque<Step> undone = new ArrayDeque<>();

  void add(Step step) {
    undone.clear();
    done.addLast(step);
    while (done.size() > MOST_STEPS
        || (done.size() > 1 && done.stream().mapToLong(Step::bytes).sum() > MOST_BYTES)) {
      done.removeFirst();
    }
  }

  /** Joins a committed stroke to the step of its drag. */
  void add(Stroke stroke, Area area, int[] before, int[] after) {
    TerrainStep step;
    if (done.peekLast() instanceof TerrainStep last
        && last.continuesWith(stroke)
        && last.bytes() < MOST_STEP_BYTES) {
      step = last;
      done.removeLast();
    } else {
      step = new TerrainStep(stroke.name(), stroke.channel(), stroke.drag());
    }
    step.add(area, before, after);
    add(step);
  }
}
