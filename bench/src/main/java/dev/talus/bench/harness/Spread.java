package dev.talus.bench.harness;

import java.util.stream.DoubleStream;

/** The least of some figures, and their quartiles. */
public record Spread(double least, double low, double median, double high) {
  public static Spread of(DoubleStream figures) {
    double[] sorted = figures.sorted().toArray();
    int last = sorted.length - 1;
    return new Spread(sorted[0], sorted[last / 4], sorted[last / 2], sorted[last - last / 4]);
  }
}
