package dev.talus.proptest.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import net.jqwik.api.lifecycle.Lifespan;
import net.jqwik.api.lifecycle.Store;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsCollector;

/** Fails a property whose random cases seldom reach what it is meant to check. */
public final class Coverage {
  private Coverage() {}

  /**
   * Counts which of some cases, numbered from 0, are of a kind. Once the property has made all its
   * tries, at least a percentage of all the cases counted must have been.
   */
  public static void atLeast(double percent, String kind, int cases, IntPredicate isOfKind) {
    assertThat(cases).as("cases that could be %s", kind).isPositive();
    // Stored, because jqwik would otherwise keep and run one check for every call.
    StatisticsCollector statistics =
        Store.getOrCreate(
                List.of(Coverage.class, kind), Lifespan.PROPERTY, () -> requiring(percent, kind))
            .get();
    for (int k = 0; k < cases; k++) {
      statistics.collect(isOfKind.test(k));
    }
  }

  /** Counts one case. */
  public static void atLeast(double percent, String kind, boolean isOfKind) {
    atLeast(percent, kind, 1, _ -> isOfKind);
  }

  private static StatisticsCollector requiring(double percent, String kind) {
    Consumer<Double> enough =
        share -> assertThat(share).as("percentage of %s", kind).isGreaterThanOrEqualTo(percent);
    StatisticsCollector statistics = Statistics.label(kind);
    statistics.coverage(seen -> seen.check(true).percentage(enough));
    return statistics;
  }
}
