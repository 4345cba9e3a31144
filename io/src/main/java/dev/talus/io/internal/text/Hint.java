package dev.talus.io.internal.text;

import static java.util.stream.Collectors.joining;

import dev.talus.io.Setting;
import dev.talus.io.Wording;
import java.util.Arrays;
import java.util.List;

/**
 * Names options in a refusal or a note, in the caller's own terms: {@code Hint.of(CELL, 10)} is
 * "withCell(10)" in Java and "--cell 10" on the command line.
 *
 * <p>The option is spelled while the message is made, so a file's name in the same message is never
 * touched. Make hints on the caller's thread, or pass {@link #wording} to the other one.
 */
public final class Hint {
  public static final ScopedValue<Wording> WORDING = ScopedValue.newInstance();

  private static final Wording JAVA = new MethodNames();

  private Hint() {}

  /** The wording that holds on this thread. */
  public static Wording wording() {
    return WORDING.orElse(JAVA);
  }

  /** An option with its method's arguments, or without them its bare name. */
  public static String of(Setting setting, Object... values) {
    return wording().spell(setting, Arrays.stream(values).map(Hint::plain).toList());
  }

  /** Two hints as they would be typed one after the other. */
  public static String both(String first, String second) {
    return first + wording().separator() + second;
  }

  private static Object plain(Object value) {
    return value instanceof Number number ? Metres.text(number.doubleValue()) : value;
  }

  private static final class MethodNames implements Wording {
    @Override
    public String spell(Setting setting, List<Object> values) {
      return values.isEmpty()
          ? setting.method()
          : values.stream()
              .map(MethodNames::literal)
              .collect(joining(", ", setting.method() + "(", ")"));
    }

    @Override
    public String separator() {
      return ".";
    }

    private static String literal(Object value) {
      return value instanceof Enum<?> constant
          ? constant.getDeclaringClass().getSimpleName() + "." + constant.name()
          : value instanceof String text && text.startsWith("EPSG:")
              ? '"' + text + '"'
              : value.toString();
    }
  }
}
