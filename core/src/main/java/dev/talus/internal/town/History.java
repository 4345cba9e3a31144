package dev.talus.internal.town;

/**
 * When a placement was placed, and when it last changed, which for a removed one is its removal.
 * Both are revisions. A negative {@code placed} means "in that revision or an earlier one".
 */
public record History(long placed, long changed) {
  /** Of a mover, which belongs to no revision. */
  static final History NONE = new History(0, 0);

  /** Of a placement of which all that is known is that a revision had it. */
  public static History upTo(long revision) {
    return new History(-revision, revision);
  }

  boolean mayBeNewerThan(long revision) {
    return Math.abs(placed) > revision;
  }

  boolean mayBeAsOldAs(long revision) {
    return placed <= revision;
  }
}
