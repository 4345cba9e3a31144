package dev.talus.cli.option;

import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a set of layers: a mask of 32 bits in decimal, hexadecimal or binary, or {@code all}. */
public final class Layers implements ITypeConverter<Integer> {
  public static final int ALL = -1;

  /** The help of a query's option. */
  public static final String FILTER =
      "Sees only what shares a bit with this mask, such as 5 or 0b101. The terrain has 1. Default: all.";

  @Override
  public Integer convert(String text) {
    String mask = text.strip().toLowerCase(Locale.ROOT);
    if (mask.equals("all")) {
      return ALL;
    }
    int radix = mask.startsWith("0x") ? 16 : mask.startsWith("0b") ? 2 : 10;
    try {
      return Integer.parseUnsignedInt(radix == 10 ? mask : mask.substring(2), radix);
    } catch (NumberFormatException _) {
      throw new TypeConversionException(
          "'" + text + "' is not a mask of 32 bits such as 5, 0b101, 0xff or all");
    }
  }
}
