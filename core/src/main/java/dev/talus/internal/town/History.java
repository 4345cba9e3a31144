package dev.talus.internal.town;

/**
 * When a placement was placed, and when it last changed, which for a removed one is its removal.
 * All are revisions. A negative {@code placed} means "in that revision or an earlier one".
 *
 * @param meshChanged when it was last given another mesh, or 0 if it never was
 */
public record History(long placed, long changed, long meshChanged) {
  public History(long placed, long changed) {
    this(placed, changed, 0);
  }

  /** Of a mover, which belongs to no revision. */
  static final History NONE = new History(0, 0);

  /** Of a placement of which all that is known is that a revision had it. */
  public static History upTo(long revision) {
    return new History(-revision, revision);
  }

  boolean mayBeNewerThan(long revision) {
    return Math.abs(placed) > revision;
  }

  /** Whether it was there at a revision, with the mesh that it has now. */
  boolean hadItsMeshAt(long revision) {
    return !mayBeNewerThan(revision) && meshChanged <= revision;
  }

  boolean mayBeAsOldAs(long revision) {
    return placed <= revision;
  }
}
