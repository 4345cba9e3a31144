package dev.talus.bench.harness;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Makes each value when it is first asked for, and only once: JMH repeats set-ups every round. */
public final class Memo<K, V> {
  private final Map<K, V> made = new HashMap<>();
  private final Function<K, V> maker;

  public Memo(Function<K, V> maker) {
    this.maker = maker;
  }

  public synchronized V get(K key) {
    // Not computeIfAbsent, since a maker may ask for another key.
    V value = made.get(key);
    if (value == null) {
      value = maker.apply(key);
      made.put(key, value);
    }
    return value;
  }
}
