package dev.talus.io.internal.terrain.asc;

import dev.talus.Grid;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.text.Metres;
import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an Esri ASCII grid: keys with values, then the heights, north row first, on any lines. */
public final class AscReader implements TerrainReader {
  /** What the format means by no data unless the header says otherwise. */
  static final int USUAL_NO_DATA = -9999;

  private static final Pattern START = Pattern.compile("(?im)^[\\s\"]*n(?:cols|rows)\\b");
  private static final Set<String> KEYS =
      Set.of(
          "ncols",
          "nrows",
          "xllcorner",
          "yllcorner",
          "xllcenter",
          "yllcenter",
          "cellsize",
          "dx",
          "dy",
          "nodata_value");
  private static final Map<String, String> SPELLINGS =
      Map.of("xllcentre", "xllcenter", "yllcentre", "yllcenter", "nodata", "nodata_value");
  private static final int MAX_TITLE_WORDS = 1000;

  private final TerrainInput input;
  private final Grid grid;

  public AscReader(TerrainInput input) throws IOException {
    this.input = input;
    try (TextLines lines = new TextLines(input.file())) {
      Parser body = new Parser(lines);
      Grid plain = input.grid(body.count("ncols"), body.count("nrows"));
      double cellX = body.value(body.header.containsKey("dx") ? "dx" : "cellsize");
      double cellY = body.value(body.header.containsKey("dy") ? "dy" : "cellsize");
      grid =
          new Georeference(body.centre("x", cellX), body.centre("y", cellY), cellX, cellY)
              .inUnknownUnits(input, plain);
    }
  }

  public static boolean recognises(String head) {
    return START.matcher(head).find();
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public boolean statesCells() {
    return true;
  }

  @Override
  public void read(Sink sink) throws IOException {
    try (TextLines lines = new TextLines(input.file())) {
      Parser body = new Parser(lines);
      Rows.copy(input, Rows.all(grid), true, body::readRow, sink);
      if (body.word != null) {
        throw lines.error(
            "there are more values than the header's " + new Size(grid.columns(), grid.rows()));
      }
      if (body.decimalMark == ',') {
        input.note("the commas are read as decimal marks, so 1,200 is 1.2");
      }
    }
  }

  /** One pass over the file, which starts by reading the header. */
  private static final class Parser {
    private final TextLines lines;
    private final Map<String, Double> header = new HashMap<>();
    private final float noData;
    private @Nullable String word;
    private char decimalMark;
    private long values;

    Parser(TextLines lines) throws IOException {
      this.lines = lines;
      word = lines.word();
      for (int n = 0; n < MAX_TITLE_WORDS && word != null && !KEYS.contains(key(word)); n++) {
        word = lines.word();
      }
      while (word != null && KEYS.contains(key(word))) {
        String key = key(word);
        if (header.put(key, number(Objects.requireNonNullElse(lines.word(), ""))) != null) {
          throw lines.error("the header has " + key + " twice");
        }
        word = lines.word();
      }
      // Some programs write the header by one locale and the heights by another.
      decimalMark = 0;
      noData = header.getOrDefault("nodata_value", (double) USUAL_NO_DATA).floatValue();
    }

    private static String key(String word) {
      String key = word.toLowerCase(Locale.ROOT);
      return SPELLINGS.getOrDefault(key, key);
    }

    double value(String key) throws IOException {
      Double value = header.get(key);
      if (value == null) {
        throw lines.error(
            "the header of an Esri grid needs %s, a space and a number".formatted(key)
                + (word == null ? "" : ", before \"" + word + "\""));
      }
      return value;
    }

    long count(String key) throws IOException {
      double value = value(key);
      if (value != Math.rint(value)) {
        throw lines.error(key + " must be a whole number, not " + Metres.text(value));
      }
      return (long) value;
    }

    double centre(String axis, double cell) throws IOException {
      return header.containsKey(axis + "llcenter")
          ? value(axis + "llcenter")
          : value(axis + "llcorner") + cell / 2;
    }

    void readRow(float[] row) throws IOException {
      for (int c = 0; c < row.length; c++, values++) {
        if (word == null) {
          throw lines.error(
              "the file ends after %s of %s values; is it cut short?"
                  .formatted(values, count("ncols") * count("nrows")));
        }
        float height = (float) number(word);
        boolean missing =
            height == noData
                || (NoData.isExtreme(noData) && height == Math.copySign(Float.MAX_VALUE, noData));
        row[c] = missing ? Float.NaN : height;
        word = lines.word();
      }
    }

    /** ArcGIS writes decimal commas where Windows does. */
    private double number(String text) throws IOException {
      char mark = text.indexOf(',') >= 0 ? ',' : text.indexOf('.') >= 0 ? '.' : decimalMark;
      double number = decimal(mark == ',' ? text.replace(',', '.') : text);
      if (Double.isNaN(number) && !text.matches("(?i)[+-]?nan")) {
        throw lines.error(
            "\"%s\" is not a number%s"
                .formatted(text, mark == ',' ? "; part the values with spaces, not commas" : ""));
      }
      if (decimalMark != 0 && mark != decimalMark) {
        throw lines.error(
            "\"%s\" has another decimal mark than the numbers before it".formatted(text));
      }
      decimalMark = mark;
      return number;
    }

    /** Java alone would also take "5d", "0x1p3" and "Infinity". */
    private static double decimal(String text) {
      if (text.isEmpty()
          || text.charAt(text.length() - 1) > '9'
          || text.indexOf('x') >= 0
          || text.indexOf('X') >= 0) {
        return Double.NaN;
      }
      try {
        return Double.parseDouble(text);
      } catch (NumberFormatException _) {
        return Double.NaN;
      }
    }
  }
}
