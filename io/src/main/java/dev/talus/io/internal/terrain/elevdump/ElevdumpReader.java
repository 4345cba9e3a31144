package dev.talus.io.internal.terrain.elevdump;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an Active Worlds elevdump. After the header, each line is a square node: page X and Z, the
 * X and Z of its south-east corner in the page, its radius, two counts, textures, and centimetres.
 *
 * <p>A cell's material is its texture value as version 2 writes it: the index in bits 0 to 13 and
 * the quarter turns in bits 14 and 15.
 */
public record ElevdumpReader(Path file) implements TerrainReader {
  /** The texture value of a hole in version 2. */
  static final int HOLE = 65534;

  private static final Grid GRID = Grid.activeWorlds();
  private static final int HALF_PAGE = Grid.PAGE_CELLS / 2;
  private static final int FIRST_PAGE = (GRID.firstI() + HALF_PAGE) / Grid.PAGE_CELLS;

  private static final Pattern HEADER =
      Pattern.compile("elevdump\\s+version\\s+(\\S+)\\s*", Pattern.CASE_INSENSITIVE);
  private static final Pattern NODE = Pattern.compile("(-?\\d+\\s+){6}-?\\d");
  private static final int MAX_HEADER_CHARS = 256;
  private static final int MAX_TITLE_LINES = 100;
  private static final int LEADING_FIELDS = 7;

  private enum Version {
    ONE(254, 6),
    TWO(HOLE, 14);

    private final int hole;
    private final int indexBits;

    Version(int hole, int indexBits) {
      this.hole = hole;
      this.indexBits = indexBits;
    }

    int greatestTexture() {
      return (4 << indexBits) - 1;
    }

    int material(int texture) {
      return ((texture >> indexBits) << TWO.indexBits) | (texture & ((1 << indexBits) - 1));
    }
  }

  public static boolean recognises(String head) {
    return head.lines().anyMatch(line -> HEADER.matcher(line.strip()).lookingAt());
  }

  @Override
  public long samples() {
    return -1;
  }

  @Override
  public Grid grid() {
    return GRID;
  }

  @Override
  public void read(Sink sink) throws IOException {
    try (TextLines lines = new TextLines(file)) {
      Version version = version(lines);
      for (String line; (line = lines.next(TextLines.MAX_LINE_CHARS)) != null; ) {
        if (line.length() == TextLines.MAX_LINE_CHARS) {
          throw lines.error("it passes the limit of " + TextLines.MAX_LINE_CHARS + " characters");
        }
        readNode(new Fields(new StringTokenizer(line), lines), version, sink);
      }
    }
  }

  private static Version version(TextLines lines) throws IOException {
    String line = lines.next(MAX_HEADER_CHARS);
    for (int titles = 0; titles < MAX_TITLE_LINES && isTitle(line); titles++) {
      line = lines.next(MAX_HEADER_CHARS);
    }
    Matcher header = HEADER.matcher(line == null ? "" : line);
    if (!header.matches()) {
      throw lines.error(
          "an elevdump starts with the line \"elevdump version 1\" or \"elevdump version 2\"");
    }
    return switch (header.group(1)) {
      case "1" -> Version.ONE;
      case "2" -> Version.TWO;
      default ->
          throw lines.error(
              "elevdump version " + header.group(1) + " is unknown; only 1 and 2 are");
    };
  }

  /** A node is no title, since skipping one would lose terrain. */
  private static boolean isTitle(@Nullable String line) {
    return line != null && !HEADER.matcher(line).lookingAt() && !NODE.matcher(line).lookingAt();
  }

  private static void readNode(Fields fields, Version version, Sink sink) throws IOException {
    int found = fields.tokens.countTokens();
    if (found < LEADING_FIELDS) {
      throw fields.lines.error(
          "a node starts with 7 numbers with spaces between them, and this line has %s; is the file cut short?"
              .formatted(found));
    }
    int pageX = fields.next("page X", FIRST_PAGE, -FIRST_PAGE);
    int pageZ = fields.next("page Z", FIRST_PAGE, -FIRST_PAGE);
    int x = fields.next("the node's X", 0, Grid.PAGE_CELLS - 1);
    int z = fields.next("the node's Z", 0, Grid.PAGE_CELLS - 1);
    int side = 2 * fields.next("the radius", 1, HALF_PAGE);
    if (Math.max(x, z) + side > Grid.PAGE_CELLS) {
      throw fields.lines.error(
          "a node of side %s at (%s, %s) leaves its page".formatted(side, x, z));
    }
    int cells = side * side;
    int textureCount = fields.count("the texture count", cells);
    int heightCount = fields.count("the height count", cells);
    int needed = LEADING_FIELDS + textureCount + heightCount;
    if (found != needed) {
      throw fields.lines.error(
          "this node needs %s numbers and has %s%s"
              .formatted(needed, found, found < needed ? "; is the file cut short?" : ""));
    }

    int[] materials = new int[cells];
    boolean[] holes = new boolean[cells];
    for (int n = 0, texture = 0; n < cells; n++) {
      texture = n < textureCount ? fields.next("a texture", 0, version.greatestTexture()) : texture;
      holes[n] = texture == version.hole;
      materials[n] = holes[n] ? 0 : version.material(texture);
    }
    float[] heights = new float[cells];
    for (int n = 0, centimetres = 0; n < cells; n++) {
      centimetres =
          n < heightCount
              ? fields.next("a height", Integer.MIN_VALUE, Integer.MAX_VALUE)
              : centimetres;
      heights[n] = metres(centimetres);
    }
    Area area = new Area(cell(pageX, x), cell(pageZ, z), side, side);
    sink.heights(area, heights);
    sink.cells(area, materials, holes);
  }

  static float metres(int centimetres) {
    return (float) (centimetres / 100.0);
  }

  private static int cell(int page, int local) {
    return page * Grid.PAGE_CELLS - HALF_PAGE + local;
  }

  private record Fields(StringTokenizer tokens, TextLines lines) {
    private static final int MAX_QUOTED_CHARS = 24;

    int next(String what, int least, int greatest) throws IOException {
      String token = tokens.nextToken();
      try {
        int value = Integer.parseInt(token);
        if (value >= least && value <= greatest) {
          return value;
        }
      } catch (NumberFormatException _) {
        // Refused below, like a number out of range.
      }
      throw lines.error(
          "%s must be a whole number from %s to %s, not \"%s\""
              .formatted(
                  what,
                  least,
                  greatest,
                  token.substring(0, Math.min(token.length(), MAX_QUOTED_CHARS))));
    }

    int count(String what, int cells) throws IOException {
      int count = next(what, 1, cells);
      if (count != 1 && count != cells) {
        throw lines.error("%s must be 1 or %s, not %s".formatted(what, cells, count));
      }
      return count;
    }
  }
}
