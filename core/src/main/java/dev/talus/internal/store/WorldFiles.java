package dev.talus.internal.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the files in a world's directory. */
record WorldFiles(Path directory) {
  private static final Pattern GENERATION = Pattern.compile("pages-\\d+\\.map");

  private static final Pattern TOWN = Pattern.compile("town-(\\d{1,18})\\.placements");
  private static final Pattern MESH = Pattern.compile("mesh-[0-9a-f]{64}\\.triangles");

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

  static boolean isGeneration(Path file) {
    return GENERATION.matcher(file.getFileName().toString()).matches();
  }

  Path town(long revision) {
    return directory.resolve("town-" + revision + ".placements");
  }

  Path mesh(String hash) {
    return directory.resolve("mesh-" + hash + ".triangles");
  }

  /** A town's or a mesh's file while it is being written. */
  Path partial() {
    return directory.resolve("talus.partial");
  }

  static boolean isMesh(Path file) {
    return MESH.matcher(file.getFileName().toString()).matches();
  }

  boolean isOfATown(Path file) {
    return file.equals(partial())
        || isMesh(file)
        || TOWN.matcher(file.getFileName().toString()).matches();
  }

  /** By the revision that wrote each. */
  NavigableMap<Long, Path> towns() throws IOException {
    NavigableMap<Long, Path> towns = new TreeMap<>();
    for (Path file : list()) {
      Matcher name = TOWN.matcher(file.getFileName().toString());
      if (name.matches()) {
        towns.put(Long.parseLong(name.group(1)), file);
      }
    }
    return towns;
  }

  /**
   * Gives a new file the control file's permissions, group and owner, as far as this user may.
   * Otherwise a strict umask, or compacting as root, would shut the world's other users out.
   */
  void shareLikeControl(Path file) {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    if (view != null && Files.exists(control())) {
      try {
        PosixFileAttributes model = Files.readAttributes(control(), PosixFileAttributes.class);
        view.setPermissions(model.permissions());
        view.setGroup(model.group());
        view.setOwner(model.owner());
      } catch (IOException _) {
        // Only root may give a file away.
      }
    }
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
      if (isGeneration(file) && !file.equals(map(generation))) {
        file.toFile().delete();
      }
    }
  }
}
