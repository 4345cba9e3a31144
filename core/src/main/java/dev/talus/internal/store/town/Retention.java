package dev.talus.internal.store.town;

/** Knows which old revisions must stay readable, for a snapshot or for after a power cut. */
@FunctionalInterface
public interface Retention {
  /** Whether none is needed from {@code from} up to but not including {@code to}. */
  boolean isUnneeded(long from, long to);
}
