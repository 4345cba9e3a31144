package dev.talus.bench.peer;

/** The last step of comparing a peer's answers with Talus's. */
final class Agreement {
  private Agreement() {}

  /** Says how many answers differ, and fails if they are more than a share of all. */
  static void require(String who, long different, int all, double share) {
    String message = who + " differs from Talus in " + different + " of " + all + " answers";
    if (all == 0 || different > share * all) {
      throw new IllegalStateException(message);
    }
    if (different > 0) {
      System.err.println(message);
    }
  }
}
