package dev.talus.io.internal.terrain;

import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a file's values into metres. */
public record Scaling(double scale, double offset) {
  public static final Scaling NONE = new Scaling(1, 0);

  private static final Pattern TEXT = Pattern.compile("--scale (\\S+) --offset (\\S+)");

  public Scaling {
    if (!Double.isFinite(scale) || !Double.isFinite(offset)) {
      throw new IllegalArgumentException("the scale and the offset must be finite");
    }
  }

  /** Reads what {@link #stored} wrote. */
  public static Scaling parse(String text) {
    Matcher numbers = TEXT.matcher(text);
    if (!numbers.matches()) {
      throw new IllegalArgumentException("its scale and offset cannot be read");
    }
    return new Scaling(Double.parseDouble(numbers.group(1)), Double.parseDouble(numbers.group(2)));
  }

  public float apply(double value) {
    // Adding an offset of zero would turn -0.0 into 0.0.
    return (float) (offset == 0 ? value * scale : value * scale + offset);
  }

  /** The whole value that gives the nearest height. */
  long nearest(float height) {
    return Math.round((height - offset) / scale);
  }

  /** As the options of an import, for a message. */
  public String hint() {
    return Hint.both(Hint.of(Setting.SCALE, scale), Hint.of(Setting.OFFSET, offset));
  }

  /** The text that exported PNG files keep, so it must not change. It is no message. */
  public String stored() {
    return "--scale " + Metres.text(scale) + " --offset " + Metres.text(offset);
  }
}
