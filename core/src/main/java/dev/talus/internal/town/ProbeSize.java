package dev.talus.internal.town;

/** A probe's lengths, in metres. */
public record ProbeSize(
    double width, double headroom, double spread, double step, double heightMaximum) {
  public static final ProbeSize DEFAULT = new ProbeSize(0, 2, 0.3, 0.4, Double.POSITIVE_INFINITY);

  private static final double LONGEST = 10_000;

  public ProbeSize {
    check("width", width, LONGEST);
    check("headroom", headroom, LONGEST);
    check("spread", spread, LONGEST);
    check("step", step, Double.POSITIVE_INFINITY);
    check("height maximum", heightMaximum, Double.POSITIVE_INFINITY);
  }

  private static void check(String what, double metres, double limit) {
    if (!(metres >= 0 && metres <= limit)) {
      throw new IllegalArgumentException(
          "a probe's %s must be %s, not %s"
              .formatted(what, limit == LONGEST ? "0 to 10000 m" : "0 m or more", metres));
    }
  }
}
