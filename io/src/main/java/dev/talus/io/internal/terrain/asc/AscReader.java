package dev.talus.io.internal.terrain.asc;

import dev.talus.Grid;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.MapMetadata;
import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.PixelFrame;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Scaling;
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

/**
 * Reads an Esri or GRASS ASCII grid: keys with values, then the heights, north row first, on any
 * lines.
 */
public final class AscReader implements TerrainReader {
  /** What the format means by no data unless the header says otherwise. */
  static final int USUAL_NO_DATA = -9999;

  private static final Pattern START = Pattern.compile("(?im)^[\\s\"]*n(?:cols|rows)\\b");
  private static final Pattern GRASS = Pattern.compile("(?ims)^north:\\h.*^(?:rows|cols):\\h");
  private static final Set<String> GRASS_KEYS =
      Set.of(
          "north:",
          "south:",
          "east:",
          "west:",
          "nrows",
          "ncols",
          "nodata_value",
          "type:",
          "multiplier:");

  /** No height of 12,000 m or more needs its thousands parted. */
  private static final Pattern LIKE_THOUSANDS = Pattern.compile("[+-]?(?:[1-9]|1[01]),\\d{3}");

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
      Map.of(
          "xllcentre",
          "xllcenter",
          "yllcentre",
          "yllcenter",
          "nodata",
          "nodata_value",
          "rows:",
          "nrows",
          "cols:",
          "ncols",
          "null:",
          "nodata_value");
  private static final int MAX_TITLE_WORDS = 1000;

  private final TerrainInput input;
  private final boolean grass;
  private final Grid grid;
  private final @Nullable Georeference position;
  private final NoData marks;
  private final boolean usualMark;
  private final Scaling scaling;

  public AscReader(TerrainInput input) throws IOException {
    this.input = input;
    grass = GRASS.matcher(TextLines.head(input.file())).find();
    MapMetadata metadata = new MapMetadata(input);
    try (TextLines lines = new TextLines(input.file())) {
      Parser body = new Parser(lines, grass);
      grid = input.grid(body.count("ncols"), body.count("nrows"));
      double cellX =
          grass ? (body.value("east:") - body.value("west:")) / grid.columns() : body.cell("dx");
      double cellY =
          grass ? (body.value("north:") - body.value("south:")) / grid.rows() : body.cell("dy");
      double west = grass ? body.value("west:") + cellX / 2 : body.centre("x", cellX);
      double south = grass ? body.value("south:") + cellY / 2 : body.centre("y", cellY);
      if (!(cellX > 0 && cellY > 0)) {
        throw input.refusal(
            "has cells of %s x %s, and they must be above 0"
                .formatted(Metres.text(cellX), Metres.text(cellY)));
      }
      // The header places the south row, and going by way of the north one would round.
      PixelFrame frame = new PixelFrame(west, south, cellX, cellY);
      metadata.frame = frame;
      metadata.noData = body.header.get("nodata_value");
      input.check(
          () -> {
            metadata.stored = new Scaling(body.header.getOrDefault("multiplier:", 1.0), 0);
            metadata.addSidecars();
          });
      metadata.frame = frame;
    }
    position = metadata.position(grid);
    marks = new NoData(metadata.noData, false);
    usualMark = metadata.noData == null;
    scaling = metadata.heights(position);
  }

  public static boolean recognises(String head) {
    return START.matcher(head).find() || GRASS.matcher(head).find();
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public @Nullable Georeference position() {
    return position;
  }

  @Override
  public void read(Sink sink) throws IOException {
    try (TextLines lines = new TextLines(input.file())) {
      Parser body = new Parser(lines, grass);
      double[] values = new double[grid.columns()];
      Rows.copy(
          input,
          Rows.all(grid),
          true,
          row -> {
            body.readRow(values, usualMark ? USUAL_NO_DATA : Double.NaN);
            marks.apply(values, scaling, row);
          },
          sink);
      if (body.word != null) {
        throw lines.error(
            "there are more values than the header's " + new Size(grid.columns(), grid.rows()));
      }
      if (body.decimalMark == ',' && !body.commasAreDecimal) {
        throw input.refusal(
            "has commas that may part thousands or decimals, as in 1,200: write its numbers with a decimal point and no separator");
      }
    }
  }

  /** One pass over the file, which starts by reading the header. */
  private static final class Parser {
    private final TextLines lines;
    private final Map<String, Double> header = new HashMap<>();
    private @Nullable String noDataWord;
    private boolean commasAreDecimal;
    private @Nullable String word;
    private char decimalMark;
    private long values;

    Parser(TextLines lines, boolean grass) throws IOException {
      this.lines = lines;
      Set<String> keys = grass ? GRASS_KEYS : KEYS;
      word = lines.word();
      for (int n = 0; n < MAX_TITLE_WORDS && word != null && !keys.contains(key(word)); n++) {
        word = lines.word();
      }
      while (word != null && keys.contains(key(word))) {
        String key = key(word);
        String text = Objects.requireNonNullElse(lines.word(), "");
        boolean isWord = Double.isNaN(decimal(text.replace(',', '.')));
        if (isWord && key.equals("nodata_value")) {
          noDataWord = text;
        }
        if (!key.equals("type:") && header.put(key, number(text)) != null) {
          throw lines.error("the header has " + key + " twice");
        }
        word = lines.word();
      }
      // Some programs write the header by one locale and the heights by another.
      decimalMark = 0;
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

    double cell(String own) throws IOException {
      return value(header.containsKey(own) ? own : "cellsize");
    }

    double centre(String axis, double cell) throws IOException {
      return header.containsKey(axis + "llcenter")
          ? value(axis + "llcenter")
          : value(axis + "llcorner") + cell / 2;
    }

    void readRow(double[] row, double mark) throws IOException {
      for (int c = 0; c < row.length; c++, values++) {
        if (word == null) {
          throw lines.error(
              "the file ends after %s of %s values; is it cut short?"
                  .formatted(values, count("ncols") * count("nrows")));
        }
        double value = number(word);
        row[c] = value == mark ? Double.NaN : value;
        word = lines.word();
      }
    }

    /** ArcGIS writes decimal commas where Windows does. */
    private double number(String text) throws IOException {
      char mark = text.indexOf(',') >= 0 ? ',' : text.indexOf('.') >= 0 ? '.' : decimalMark;
      double number = decimal(mark == ',' ? text.replace(',', '.') : text);
      if (Double.isNaN(number)) {
        if (text.equalsIgnoreCase(noDataWord) || NoData.isWord(text)) {
          return number;
        }
        throw lines.error(
            "\"%s\" is not a number%s"
                .formatted(text, mark == ',' ? "; part the values with spaces, not commas" : ""));
      }
      if (decimalMark != 0 && mark != decimalMark) {
        throw lines.error(
            "\"%s\" has another decimal mark than the numbers before it".formatted(text));
      }
      decimalMark = mark;
      commasAreDecimal =
          commasAreDecimal || (text.indexOf(',') >= 0 && !LIKE_THOUSANDS.matcher(text).matches());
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
