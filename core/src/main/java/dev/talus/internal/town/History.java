package dev.talus.internal.town;

/**
 * When a placement was placed, and when it last changed, which for a removed one is its removal.
 * Both are revisions.
 */
public record History(long placed, long changed) {
  /** Of a mover, which belongs to no revision. */
  static final History NONE = new History(0, 0);
}
