package dev.talus.io.internal.geo;

import dev.talus.io.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A keyword of well-known text with what stands in its brackets. All dialects share this grammar.
 *
 * @param values the texts, numbers and bare words, in order
 */
record Wkt(String keyword, List<String> values, List<Wkt> children) {
  private static final Pattern TOKEN =
      Pattern.compile("\"([^\"]*+)\"|([A-Za-z_]\\w*+)\\s*+[\\[(]|([\\])])|[^\\s,\"\\[\\]()]++");
  private static final int MAX_DEPTH = 32;

  /** A nameless root, since Esri puts two systems side by side. */
  static Wkt parse(String text) {
    return read("", TOKEN.matcher(text), 0);
  }

  private static Wkt read(String keyword, Matcher tokens, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("its brackets are nested over " + MAX_DEPTH + " deep");
    }
    Wkt node = new Wkt(keyword.toUpperCase(Locale.ROOT), new ArrayList<>(), new ArrayList<>());
    while (tokens.find()) {
      if (tokens.group(3) != null) {
        return node;
      } else if (tokens.group(2) != null) {
        node.children.add(read(tokens.group(2), tokens, depth + 1));
      } else {
        node.values.add(Objects.requireNonNullElse(tokens.group(1), tokens.group()));
      }
    }
    if (depth > 0) {
      throw new IllegalArgumentException("a bracket is left open");
    }
    return node;
  }

  /** The children whose keywords match a pattern. */
  Stream<Wkt> all(String keywords) {
    return children.stream().filter(child -> child.keyword.matches(keywords));
  }

  /** The first match at any depth. */
  Optional<Wkt> find(String keywords) {
    return children.stream()
        .flatMap(
            child ->
                child.keyword.matches(keywords) ? Stream.of(child) : child.find(keywords).stream())
        .findFirst();
  }

  String text(int index) {
    return index < values.size() ? values.get(index) : "";
  }

  double number(int index) {
    return Words.number(keyword, text(index));
  }

  /** The metres or radians in this system's unit, which version 2 may give for each axis. */
  double unit() {
    String units = "(LENGTH|ANGLE)?UNIT";
    return Stream.concat(all(units), all("AXIS").flatMap(axis -> axis.all(units)))
        .mapToDouble(unit -> unit.number(1))
        .findFirst()
        .orElse(Double.NaN);
  }

  /** This node's own EPSG code, or 0. */
  int code() {
    return all("AUTHORITY|ID")
        .filter(id -> id.text(0).equalsIgnoreCase("EPSG") && id.text(1).matches("\\d{1,6}"))
        .mapToInt(id -> Integer.parseInt(id.text(1)))
        .findFirst()
        .orElse(0);
  }
}
