package dev.talus.io.internal.picture;

import dev.talus.Snapshot;
import dev.talus.io.PictureOptions;
import java.util.DoubleSummaryStatistics;

/** The ranges of what is in view, and the colours that stand for them. */
final class Scales {
  /** Gentler terrain is lit as if its slopes were this steep on average. */
  private static final double TYPICAL_SLOPE = 0.42;

  private static final double MAX_EXAGGERATION = 200;
  private static final double MIN_EXAGGERATION = 0.001;

  /** The share of the land's range that is beach, where there is water. */
  private static final double BEACH = 0.022;

  final DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
  final DoubleSummaryStatistics lifts = new DoubleSummaryStatistics();

  /** NaN for none. */
  final double water;

  /** By how much heights are multiplied for the lighting. */
  final double exaggeration;

  Scales(Snapshot snapshot, View view, PictureOptions options, double water) {
    this.water = water;
    Scan scan = new Scan(snapshot, view, options);
    double slopes = 0;
    long sloping = 0;
    for (int row = 0; row < view.rows(); row++) {
      scan.read(row);
      for (int n = 0; n < view.columns(); n++) {
        if (!Float.isNaN(scan.heights[n])) {
          heights.accept(scan.heights[n]);
        }
        if (Float.isFinite(scan.lifts[n])) {
          lifts.accept(scan.lifts[n]);
        }
        double slope = steepness(scan.slopesX[n], scan.slopesY[n]);
        if (slope > 0 && Double.isFinite(slope) && !(scan.heights[n] < water)) {
          slopes += slope;
          sloping++;
        }
      }
    }
    exaggeration =
        sloping == 0
            ? 1
            : Math.clamp(TYPICAL_SLOPE * sloping / slopes, MIN_EXAGGERATION, MAX_EXAGGERATION);
  }

  static double steepness(double slopeX, double slopeY) {
    return Math.sqrt(slopeX * slopeX + slopeY * slopeY);
  }

  boolean hasWater() {
    return heights.getMin() < water;
  }

  int terrain(double height) {
    if (height < water) {
      return Colours.WATER.at(share(height, water, heights.getMin()));
    }
    double share = share(height, hasWater() ? water : heights.getMin(), heights.getMax());
    int land = Colours.LAND.at(share);
    return hasWater()
        ? Colours.mix(land, Colours.SAND, Math.clamp(2 - 2 * share / BEACH, 0, 1))
        : land;
  }

  int lift(double metres) {
    return Colours.PROBE.at(share(metres, leastLift(), greatestLift()));
  }

  double leastLift() {
    return Math.min(0, lifts.getMin());
  }

  double greatestLift() {
    return Math.max(0, lifts.getMax());
  }

  private static double share(double value, double from, double to) {
    return from == to ? 0 : (value - from) / (to - from);
  }
}
