package dev.talus.bench.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a table.
 *
 * @param key the word that picks this row on the command line
 * @param benchmarks Talus's and then, unless it is only timed, the one that it is compared with,
 *     named as {@link Rounds} names them
 * @param needs what must be installed for this row
 */
public record Row(
    Kind kind,
    String key,
    String label,
    List<String> benchmarks,
    @Nullable Target target,
    List<Requirement> needs) {

  /** What a row's figure is. */
  public enum Kind {
    /** How many times as fast Talus is as a peer. */
    SPEED_UP,
    /** How many times as fast Talus is as in another case. */
    GAIN,
    /** How many times as long Talus takes as another benchmark. */
    COST,
    /** Nanoseconds. */
    TIME
  }

  public static Row speedUp(String key, String label, String talus, String peer) {
    return new Row(Kind.SPEED_UP, key, label, List.of(talus, peer), null, List.of());
  }

  public static Row gain(String key, String label, String talus, String other) {
    return new Row(Kind.GAIN, key, label, List.of(talus, other), null, List.of());
  }

  public static Row cost(String key, String label, String talus, String other) {
    return new Row(Kind.COST, key, label, List.of(talus, other), null, List.of());
  }

  public static Row time(String key, String label, String talus) {
    return new Row(Kind.TIME, key, label, List.of(talus), null, List.of());
  }

  public Row atLeast(double ratio) {
    return with(Target.atLeast(ratio));
  }

  public Row atMost(double ratio) {
    return with(Target.atMost(ratio));
  }

  public Row with(Target goal) {
    return new Row(kind, key, label, benchmarks, goal, needs);
  }

  public Row needing(Requirement... requirements) {
    return new Row(kind, key, label, benchmarks, target, List.of(requirements));
  }
}
