package dev.talus.internal.probe;

import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;

/**
 * The altitudes of the highest floors for a whole block, where nobody asks which faces those are.
 *
 * <p>Every candidate tests its top pack, then those that must go on test the next, and so on. No
 * test waits for the one before, so the processor works on several at once.
 */
final class HighestFloors {
  /** For each point, the best altitude so far, or NaN if {@link ProbeRules} must decide. */
  final float[] best = new float[ProbeBlock.POINTS];

  private final Candidates candidates;

  /**
   * The candidates that are still open, the pack that each tests next, and how high the packs under
   * that reach.
   */
  private int[] open = {};

  private int[] packs = {};
  private float[] ceilings = {};

  HighestFloors(Candidates candidates) {
    this.candidates = candidates;
  }

  /** Looks between two altitudes for each point, and leaves the lower where it finds nothing. */
  void find(FaceKernels kernels, TownIndex town, float[] lows, float[] highs, int points) {
    System.arraycopy(lows, 0, best, 0, points);
    for (int count = start(town, highs); count > 0; count = keepOpen(count)) {
      for (int at = 0; at < count; at++) {
        int n = open[at];
        int k = candidates.point[n];
        float[] floats = town.table(candidates.table[n]).grid(candidates.item[n]).packs;
        best[k] =
            kernels.top(
                floats,
                packs[at],
                candidates.dx[n],
                candidates.dy[n],
                candidates.stretch[n],
                candidates.lift[n],
                best[k],
                highs[k]);
        ceilings[at] = candidates.altitude(n, floats[packs[at] + FacePack.CEILING]);
      }
    }
  }

  private int start(TownIndex town, float[] highs) {
    if (open.length < candidates.size) {
      open = new int[2 * candidates.size];
      packs = new int[open.length];
      ceilings = new float[open.length];
    }
    int count = 0;
    for (int n = 0; n < candidates.size; n++) {
      long leaf = candidates.leaf[n];
      if (leaf == Candidates.TILTED) {
        best[candidates.point[n]] = Float.NaN;
      } else {
        open[count] = n;
        packs[count] = topPack(town, n, highs[candidates.point[n]]);
        count += packs[count] >= FaceGrid.upStart(leaf) ? 1 : 0;
      }
    }
    return count;
  }

  /**
   * A candidate's highest pack of floors that reaches below an altitude, or a place before its
   * first.
   */
  private int topPack(TownIndex town, int n, float high) {
    int pack = FaceGrid.downStart(candidates.leaf[n]) - FacePack.FLOATS;
    if (high < Float.POSITIVE_INFINITY) {
      float[] floats = town.table(candidates.table[n]).grid(candidates.item[n]).packs;
      while (pack >= FaceGrid.upStart(candidates.leaf[n])
          && candidates.altitude(n, floats[pack + FacePack.FLOOR]) >= high) {
        pack -= FacePack.FLOATS;
      }
    }
    return pack;
  }

  /** Nothing is under a leaf's lowest pack, so its ceiling is minus infinity. */
  private int keepOpen(int count) {
    int kept = 0;
    for (int at = 0; at < count; at++) {
      boolean higherBelow = ceilings[at] > best[candidates.point[open[at]]];
      open[kept] = open[at];
      packs[kept] = packs[at] - FacePack.FLOATS;
      kept += higherBelow ? 1 : 0;
    }
    return kept;
  }
}
