package dev.talus.io.internal.file;

import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that one file names, which was often written on Windows. */
public final class LocalFiles {
  /** A URL, a drive or a network share. */
  private static final Pattern ELSEWHERE = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:|//");

  private LocalFiles() {}

  public static void requireRegular(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw Files.exists(file)
          ? new IOException(file + " is not a regular file")
          : new NoSuchFileException(file.toString(), null, "no such file");
    }
  }

  /** The regular file with a name relative to another file, in any letter case, or null. */
  public static @Nullable Path find(Path from, String name) throws IOException {
    String slashed = name.replace('\\', '/');
    if (ELSEWHERE.matcher(slashed).lookingAt()) {
      throw new IllegalArgumentException(
          Words.quote(name)
              + " is a URL, drive or share, which is never opened: give a path relative to this file");
    }
    Path wanted = from.toAbsolutePath().resolveSibling(slashed);
    Path found = wanted.getRoot();
    for (Path part : wanted) {
      if (found == null) {
        return null;
      }
      found = child(found, part.toString());
    }
    return found != null && Files.isRegularFile(found) ? found : null;
  }

  private static @Nullable Path child(Path directory, String name) throws IOException {
    if (Files.exists(directory.resolve(name))) {
      return directory.resolve(name);
    }
    if (!Files.isDirectory(directory)) {
      return null;
    }
    try (Stream<Path> entries = Files.list(directory)) {
      List<Path> alike =
          entries
              .filter(entry -> name.equalsIgnoreCase(entry.getFileName().toString()))
              .sorted()
              .toList();
      if (alike.size() > 1) {
        throw new IllegalArgumentException(Words.quote(name) + " could be any of " + alike);
      }
      return alike.isEmpty() ? null : alike.getFirst();
    }
  }
}
