package dev.talus.io.internal.terrain;

import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds the files beside a map that say more about it. */
public final class Sidecars {
  private static final Pattern HEADER = Pattern.compile("(?im)\\AENVI\\b|^\\h*+ncols\\h");
  private static final List<String> DESCRIBED = List.of("bil", "bip", "bsq", "flt", "img", "dat");

  private Sidecars() {}

  /** The file with another suffix in place of the map's, as {@code a.prj} is to {@code a.asc}. */
  static @Nullable Path replacing(Path map, String suffix) {
    return find(map, FilenameUtils.removeExtension(String.valueOf(map.getFileName())), suffix);
  }

  /** The file with a suffix after the map's own, as {@code a.tif.msk} is to {@code a.tif}. */
  public static @Nullable Path adding(Path map, String suffix) {
    return find(map, String.valueOf(map.getFileName()), suffix);
  }

  private static @Nullable Path find(Path map, String stem, String suffix) {
    return Stream.of(suffix, suffix.toUpperCase(Locale.ROOT))
        .map(ending -> map.resolveSibling(stem + "." + ending))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(null);
  }

  /** For {@code a.tif}: {@code a.tfw}, {@code a.tifw} or {@code a.wld}. */
  static @Nullable Path worldFile(Path map) {
    String own =
        FilenameUtils.getExtension(String.valueOf(map.getFileName())).toLowerCase(Locale.ROOT);
    return Stream.of(own.replaceFirst("^(.).*(.)$", "$1$2") + "w", own + "w", "wld")
        .map(suffix -> replacing(map, suffix))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** ENVI's or Esri's header for a file of bare samples, unless it belongs to another such file. */
  public static @Nullable Path header(Path map) throws IOException {
    Path header = adding(map, "hdr");
    if (header == null
        && DESCRIBED.stream()
            .map(suffix -> replacing(map, suffix))
            .allMatch(other -> other == null || other.equals(map))) {
      header = replacing(map, "hdr");
    }
    return header != null && HEADER.matcher(TextLines.head(header)).find() ? header : null;
  }
}
