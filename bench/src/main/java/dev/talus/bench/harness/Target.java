package dev.talus.bench.harness;

import java.math.BigDecimal;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a figure should be.
 *
 * @param test null if one run cannot tell
 */
public record Target(String text, @Nullable DoublePredicate test) {
  /** For a time, which is compared with a second run on that release's classes. */
  public static final Target LAST_RELEASE = new Target("ns, no more than the last release's", null);

  public static Target atLeast(double least) {
    return new Target("at least " + plain(least), figure -> figure >= least);
  }

  public static Target atMost(double most) {
    return new Target("at most " + plain(most), figure -> figure <= most);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  String verdict(double figure) {
    if (test == null) {
      return "";
    }
    return test.test(figure) ? "met" : "**missed**";
  }
}
