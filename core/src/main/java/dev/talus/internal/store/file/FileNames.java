package dev.talus.internal.store.file;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of the files in a world's folder. */
public final class FileNames {
  public static final String CONTROL = "talus.control";
  public static final String LOCKS = "talus.locks";
  public static final String GUARD = "talus.guard";

  /** Exists from the first step of creation to the last. */
  public static final String UNFINISHED = "talus.unfinished";

  /** A town's or a mesh's file while it is being written. */
  public static final String PARTIAL = "talus.partial";

  private static final Pattern PAGES = Pattern.compile("pages-(\\d{1,9})\\.map");
  private static final Pattern TOWN = Pattern.compile("town-(\\d{1,18})\\.placements");
  private static final Pattern MESH = Pattern.compile("mesh-([0-9a-f]{64})\\.(triangles|index)");

  private FileNames() {}

  public static String pages(int number) {
    return "pages-" + number + ".map";
  }

  public static String town(long revision) {
    return "town-" + revision + ".placements";
  }

  public static String mesh(String hash) {
    return "mesh-" + hash + ".triangles";
  }

  public static String meshIndex(String hash) {
    return "mesh-" + hash + ".index";
  }

  public static boolean isOfPages(String name) {
    return PAGES.matcher(name).matches();
  }

  public static boolean isOfATown(String name) {
    return name.equals(PARTIAL) || MESH.matcher(name).matches() || TOWN.matcher(name).matches();
  }

  public static List<Integer> pageFileNumbers(List<String> names) {
    return names.stream()
        .map(PAGES::matcher)
        .filter(Matcher::matches)
        .map(file -> Integer.valueOf(file.group(1)))
        .toList();
  }

  /** The revisions that wrote the town files among these. */
  public static NavigableSet<Long> townRevisions(List<String> names) {
    NavigableSet<Long> revisions = new TreeSet<>();
    for (String name : names) {
      Matcher town = TOWN.matcher(name);
      if (town.matches()) {
        revisions.add(Long.parseLong(town.group(1)));
      }
    }
    return revisions;
  }

  /** The hashes of the meshes that have any file among these. */
  public static List<String> meshHashes(List<String> names) {
    return names.stream()
        .map(MESH::matcher)
        .filter(Matcher::matches)
        .map(mesh -> mesh.group(1))
        .distinct()
        .toList();
  }
}
