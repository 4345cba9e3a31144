package dev.talus.io.internal.terrain.prepare;

import dev.talus.Area;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Interpolates the samples with no data. Each first takes a blend of the straight lines across its
 * void along its row and its column, which is exact on a plane. Averaging with the neighbours then
 * takes out the streaks. The work grows only with the number of samples.
 */
final class VoidFiller {
  private static final int SMOOTHING_PASSES = 12;

  /** A line with one end only continues a height, so it counts where there is nothing better. */
  private static final double ONE_END_WEIGHT = 1e-3;

  private final ScratchRaster raster;
  private double sum;
  private double weights;

  private VoidFiller(ScratchRaster raster) {
    this.raster = raster;
  }

  /** Fills the voids inside these areas, and not the gaps between them. Returns how many. */
  static long fill(ScratchRaster raster, List<Area> areas) {
    VoidFiller filler = new VoidFiller(raster);
    BitSet[] voids = filler.voids(areas);
    long count = count(voids);
    long left = count;
    // A sample whose row and column are both void is reached in the next round.
    for (long before = Long.MAX_VALUE; left > 0 && left < before; ) {
      before = left;
      left -= filler.bridge(left == count ? voids : filler.voids(areas));
    }
    for (int pass = 0; pass < SMOOTHING_PASSES && left < count; pass++) {
      filler.smooth(voids);
    }
    return count - left;
  }

  private BitSet[] voids(List<Area> areas) {
    BitSet[] voids = new BitSet[raster.rows];
    Arrays.setAll(voids, _ -> new BitSet());
    for (Area area : areas) {
      for (int j = area.j(); j < area.j() + area.rows(); j++) {
        for (int i = area.i(); i < area.i() + area.columns(); i++) {
          if (Float.isNaN(raster.get(i, j))) {
            voids[j].set(i);
          }
        }
      }
    }
    return voids;
  }

  private static long count(BitSet[] voids) {
    return Arrays.stream(voids).mapToLong(BitSet::cardinality).sum();
  }

  private long bridge(BitSet[] voids) {
    // For each column, the rows and the heights at the two ends of the void that it is in.
    int[] south = new int[raster.columns];
    int[] north = new int[raster.columns];
    float[] southHeight = new float[raster.columns];
    float[] northHeight = new float[raster.columns];
    long filled = 0;
    for (int j = 0; j < raster.rows; j++) {
      for (int from = voids[j].nextSetBit(0), to; from >= 0; from = voids[j].nextSetBit(to)) {
        to = voids[j].nextClearBit(from);
        float west = heightAt(from - 1, j);
        float east = heightAt(to, j);
        for (int i = from; i < to; i++) {
          if (north[i] <= j) {
            south[i] = j - 1;
            north[i] = j + 1;
            while (north[i] < raster.rows && voids[north[i]].get(i)) {
              north[i]++;
            }
            southHeight[i] = heightAt(i, south[i]);
            northHeight[i] = heightAt(i, north[i]);
          }
          sum = 0;
          weights = 0;
          addLine(west, i - from + 1, east, to - i);
          addLine(southHeight[i], j - south[i], northHeight[i], north[i] - j);
          if (weights > 0) {
            raster.set(i, j, (float) (sum / weights));
            filled++;
          }
        }
      }
    }
    return filled;
  }

  private void addLine(float one, double toOne, float other, double toOther) {
    if (Float.isNaN(one) || Float.isNaN(other)) {
      add(one, ONE_END_WEIGHT / (toOne * toOne));
      add(other, ONE_END_WEIGHT / (toOther * toOther));
    } else {
      add((one * toOther + other * toOne) / (toOne + toOther), 1 / (toOne * toOther));
    }
  }

  private void add(double height, double weight) {
    if (!Double.isNaN(height)) {
      sum += height * weight;
      weights += weight;
    }
  }

  private void smooth(BitSet[] voids) {
    for (int j = 0; j < raster.rows; j++) {
      for (int i = voids[j].nextSetBit(0); i >= 0; i = voids[j].nextSetBit(i + 1)) {
        // In pairs, so that a slope does not sag towards the map's border.
        sum = 0;
        weights = 0;
        add((double) heightAt(i - 1, j) + heightAt(i + 1, j), 1);
        add((double) heightAt(i, j - 1) + heightAt(i, j + 1), 1);
        if (weights > 0) {
          raster.set(i, j, (float) (sum / (2 * weights)));
        }
      }
    }
  }

  private float heightAt(int i, int j) {
    return i < 0 || j < 0 || i >= raster.columns || j >= raster.rows ? Float.NaN : raster.get(i, j);
  }
}
