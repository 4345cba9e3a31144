package dev.talus.cli.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns of numbers that a command takes from a table, in the order of a table without a
 * header. The first three are x, y and z.
 *
 * @param required how many of the first columns every row must fill
 * @param read how many of them the command reads; later ones may hold anything
 * @param absent the value of a cell that is read, not required, and empty, if the user gave one
 * @param places which columns are the x, y and z of a position
 */
public record Layout(
    List<Column> columns, int required, int read, @Nullable Double absent, List<Place> places) {
  private static final Pattern DECORATION =
      Pattern.compile(
          "^#|(?:\\((?:m|met(?:re|er)s|°|deg(?:rees)?)\\)|\\[(?:m|°|deg)\\]|[\\s_](?:m|deg|dd))$|[\\s_.-]");

  private static final String LONGITUDE = "longitude";
  private static final String LATITUDE = "latitude";
  private static final Place START =
      new Place(0, Pattern.compile("pos(?:ition)?|coord(?:inate)?s?|location|teleport|from|start"));
  private static final Place END = new Place(3, Pattern.compile("to|target|end"));

  /** {@code spellings} match a name in lower case, without its unit and the gaps between words. */
  record Column(String name, Pattern spellings) {
    Column(String name, String spellings) {
      this(name, Pattern.compile(spellings));
    }
  }

  /**
   * Three columns from {@code first}, and the names of one column of text that can replace them.
   */
  record Place(int first, Pattern spellings) {}

  public static Layout points(boolean needsZ) {
    List<Column> columns =
        List.of(
            new Column("x", "x|east|easting"),
            new Column("y", "y|north|northing"),
            new Column("z", "z"));
    return new Layout(columns, needsZ ? 3 : 2, needsZ ? 3 : 2, Double.NaN, List.of(START));
  }

  public static Layout rays(@Nullable Double defaultRange) {
    List<Column> columns =
        List.of(
            start("x", "|east|easting"),
            start("y", "|north|northing"),
            start("z", ""),
            new Column("dx", "(?:d|dir|direction)x"),
            new Column("dy", "(?:d|dir|direction)y"),
            new Column("dz", "(?:d|dir|direction)z"),
            new Column("range", "(?:max)?(?:range|length)|maxdist(?:ance)?|tmax"));
    return new Layout(columns, 6, 7, defaultRange, List.of(START));
  }

  public static Layout sightLines() {
    List<Column> columns =
        List.of(
            start("x", "|east|easting"),
            start("y", "|north|northing"),
            start("z", ""),
            end("x"),
            end("y"),
            end("z"));
    return new Layout(columns, 6, 6, Double.NaN, List.of(START, END));
  }

  private static Column start(String axis, String more) {
    return new Column(axis, "(?:o|origin|from|start)?" + axis + "|" + axis + "[01]" + more);
  }

  private static Column end(String axis) {
    return new Column(axis + "2", "(?:t|to|target|end)" + axis + "|" + axis + "2");
  }

  /** The same columns, with a longitude and a latitude for the x and y of each position. */
  Layout withDegrees() {
    List<Column> renamed = new ArrayList<>(columns);
    for (Place place : places) {
      String suffix = place.first() == 0 ? "" : "2";
      String form =
          place.first() == 0
              ? "(?:origin|from|start)?(?:%1$s)|(?:%1$s)[01]"
              : "(?:to|target|end)(?:%1$s)|(?:%1$s)2";
      renamed.set(
          place.first(), new Column(LONGITUDE + suffix, form.formatted("lon|lng|long|longitude")));
      renamed.set(place.first() + 1, new Column(LATITUDE + suffix, form.formatted("lat|latitude")));
    }
    return new Layout(renamed, required, read, absent, places);
  }

  boolean inDegrees() {
    return name(0).equals(LONGITUDE);
  }

  boolean isLatitude(int column) {
    return name(column).startsWith(LATITUDE);
  }

  /** Whether rays would have no range, from either the header or the user. */
  boolean lacksRange(List<String> header) {
    return absent == null && !header.contains(name(read - 1));
  }

  String name(int column) {
    return columns.get(column).name();
  }

  /** Such as {@code x,y}. */
  String requiredNames() {
    return columns.stream().limit(required).map(Column::name).collect(Collectors.joining(","));
  }

  /** The names of a header as the spellings expect them. */
  static List<String> plain(List<String> header) {
    List<String> names =
        header.stream()
            .map(
                name ->
                    DECORATION.matcher(Cells.trim(name).toLowerCase(Locale.ROOT)).replaceAll(""))
            .toList();
    // Some count the two ends of a line from 0, and some from 1.
    return names.contains("x0")
        ? names.stream().map(name -> name.replaceFirst("^([xyz])1$", "$12")).toList()
        : names;
  }
}
