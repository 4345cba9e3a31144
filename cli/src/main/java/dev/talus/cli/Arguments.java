package dev.talus.cli;

import dev.talus.Probe;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values that options take. */
final class Arguments {
  private static final Pattern SIZE =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:[xX×*,]\\s*(\\d{1,9})\\s*)?");

  record Size(int columns, int rows) {}

  record Point(double x, double y) {}

  record Position(double x, double y, double z) {}

  /** A length that may be infinite. */
  static final class Limit implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      return "Infinity".equals(Cells.number(text)) ? Double.POSITIVE_INFINITY : number(text);
    }
  }

  record Box(double x0, double y0, double x1, double y1) {}

  private Arguments() {}

  static Size size(String text) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      throw new TypeConversionException("'" + text + "' is not a size such as 512x256 or 256");
    }
    int columns = Integer.parseInt(size.group(1));
    return new Size(columns, size.group(2) == null ? columns : Integer.parseInt(size.group(2)));
  }

  static Point point(String text) {
    double[] numbers = numbers(text, 2);
    return new Point(numbers[0], numbers[1]);
  }

  static Position position(String text) {
    boolean level = text.indexOf(',') == text.lastIndexOf(',');
    double[] numbers = numbers(text, level ? 2 : 3);
    return new Position(numbers[0], numbers[1], level ? 0 : numbers[2]);
  }

  static Probe.Mode mode(String text) {
    try {
      return Probe.Mode.named(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  static Box box(String text) {
    double[] numbers = numbers(text, 4);
    return new Box(numbers[0], numbers[1], numbers[2], numbers[3]);
  }

  static double number(String text) {
    if (!Numbers.isDecimal(text.strip())) {
      throw new TypeConversionException("'" + text + "' is not a number such as -2.5");
    }
    return Double.parseDouble(text);
  }

  private static double[] numbers(String text, int count) {
    String[] parts = text.split(",", -1);
    if (parts.length != count) {
      throw new TypeConversionException(
          "'" + text + "' is not " + count + " numbers with commas between them");
    }
    return Arrays.stream(parts).mapToDouble(Arguments::number).toArray();
  }
}
