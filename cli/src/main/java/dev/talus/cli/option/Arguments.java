package dev.talus.cli.option;

import dev.talus.Probe;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.table.Cells;
import dev.talus.cli.table.Compass;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values that options take. */
public final class Arguments {
  private static final Pattern SIZE =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:[xX×*,]\\s*(\\d{1,9})\\s*)?");

  public record Size(int columns, int rows) {}

  public record Point(double x, double y) {}

  public record Position(double x, double y, double z) {}

  /** A length that may be infinite. */
  public static final class Limit implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      return "Infinity".equals(Cells.number(text)) ? Double.POSITIVE_INFINITY : number(text);
    }
  }

  /** A position whose z is NaN if it is left out. */
  public static final class OptionalZ implements ITypeConverter<Position> {
    @Override
    public Position convert(String text) {
      return position(text, Double.NaN);
    }
  }

  public record Box(double x0, double y0, double x1, double y1) {}

  public record Circle(double x, double y, double radius) {}

  public static final class CircleConverter implements ITypeConverter<Circle> {
    @Override
    public Circle convert(String text) {
      double[] numbers = numbers(text, false, 3, 3, "X,Y,R such as 10,20,5 or '2N 1W,5'");
      return new Circle(numbers[0], numbers[1], numbers[2]);
    }
  }

  private Arguments() {}

  public static Size size(String text) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      throw new TypeConversionException("'" + text + "' is not a size such as 512x256 or 256");
    }
    int columns = Integer.parseInt(size.group(1));
    return new Size(columns, size.group(2) == null ? columns : Integer.parseInt(size.group(2)));
  }

  public static Point point(String text) {
    double[] numbers = numbers(text, false, 2, 2, "X,Y such as 10,20 or '2N 1W'");
    return new Point(numbers[0], numbers[1]);
  }

  public static Position position(String text) {
    return position(text, 0);
  }

  /** {@code missingZ} stands in for a z that is left out. */
  private static Position position(String text, double missingZ) {
    double[] numbers = numbers(text, true, 2, 3, "X,Y or X,Y,Z such as 10,20,3 or '2N 1W 0.3a'");
    return new Position(numbers[0], numbers[1], numbers.length == 2 ? missingZ : numbers[2]);
  }

  public static Probe.Mode mode(String text) {
    try {
      return Probe.Mode.named(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  public static Box box(String text) {
    double[] numbers = numbers(text, false, 4, 4, "X0,Y0,X1,Y1 such as 0,0,10,20 or '0N 0W,2N 1E'");
    return new Box(numbers[0], numbers[1], numbers[2], numbers[3]);
  }

  public static double number(String text) {
    if (!Numbers.isDecimal(text.strip())) {
      throw new TypeConversionException("'" + text + "' is not a number such as -2.5");
    }
    return Double.parseDouble(text);
  }

  private static double[] numbers(
      String text, boolean withAltitude, int fewest, int most, String form) {
    String hint = Compass.along('y', text) == null ? "" : ": put the coordinates in quotes";
    return split(Compass.replaceAll(text, withAltitude), fewest, most, text, form + hint);
  }

  /** Numbers that are no coordinates, with commas between them. */
  static double[] plainNumbers(String text, int fewest, int most, String form) {
    return split(text, fewest, most, text, form);
  }

  private static double[] split(String list, int fewest, int most, String typed, String form) {
    String[] parts = list.split(",", -1);
    if (parts.length < fewest
        || parts.length > most
        || !Arrays.stream(parts).map(String::strip).allMatch(Numbers::isDecimal)) {
      throw new TypeConversionException("'" + typed + "' is not " + form);
    }
    return Arrays.stream(parts).mapToDouble(Double::parseDouble).toArray();
  }
}
