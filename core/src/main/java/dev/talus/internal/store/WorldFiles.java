package dev.talus.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the files in a world's directory. */
record WorldFiles(Path directory) {
  private static final Pattern GENERATION = Pattern.compile("pages-\\d+\\.(map|table)");

  Path control() {
    return directory.resolve("talus.control");
  }

  Path locks() {
    return directory.resolve("talus.locks");
  }

  Path guard() {
    return directory.resolve("talus.guard");
  }

  /** Exists from the first step of creation to the last. */
  Path unfinished() {
    return directory.resolve("talus.unfinished");
  }

  Path map(int generation) {
    return directory.resolve("pages-" + generation + ".map");
  }

  Path table(int generation) {
    return directory.resolve("pages-" + generation + ".table");
  }

  static boolean isGeneration(Path file) {
    return GENERATION.matcher(file.getFileName().toString()).matches();
  }

  List<Path> list() throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }

  /**
   * Snapshots that still map a deleted generation go on reading it. A file that cannot be deleted
   * harms nothing and must not fail a commit, so it is left to the next try.
   */
  void deleteGenerationsExcept(int generation) throws IOException {
    for (Path file : list()) {
      if (isGeneration(file) && !file.equals(map(generation)) && !file.equals(table(generation))) {
        file.toFile().delete();
      }
    }
  }
}
