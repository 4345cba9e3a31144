package dev.talus.cli.option;

import static java.util.stream.Collectors.joining;

import dev.talus.io.Setting;
import dev.talus.io.Wording;
import java.util.List;
import java.util.Locale;

/** Has the library's messages name the command's flags: {@code NORTH_FIRST} is --north-first. */
public final class Flags implements Wording {
  @Override
  public String spell(Setting setting, List<Object> values) {
    if (setting == Setting.EXPORT_SCALE) {
      return values.isEmpty()
          ? "--scale and --offset"
          : "--scale %s --offset %s".formatted(values.get(0), values.get(1));
    }
    String flag = "--" + word(setting);
    if (values.equals(List.of(false))) {
      return "--no-" + word(setting);
    }
    if (values.isEmpty() || values.equals(List.of(true))) {
      return flag;
    }
    String between = setting == Setting.SIZE ? "x" : ",";
    return values.stream().map(Flags::word).collect(joining(between, flag + " ", ""));
  }

  @Override
  public String separator() {
    return " ";
  }

  private static String word(Object value) {
    return value instanceof Enum<?> constant
        ? constant.name().toLowerCase(Locale.ROOT).replace('_', '-')
        : value.toString();
  }
}
