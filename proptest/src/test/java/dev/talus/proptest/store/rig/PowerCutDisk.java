package dev.talus.proptest.store.rig;

import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Knows what is not yet durable in one directory. It rereads the files before every write and
 * force, so it also sees what Chronicle stores through its mapping, and files that are created,
 * renamed and deleted.
 */
public class PowerCutDisk extends UnforcedDisk.Idle {
  /**
   * Everything that a directory and each of its files have been since they were last forced.
   *
   * @param listings from names to the numbers of files
   * @param files the versions of each file, by its number
   */
  public record Moment(List<Map<String, Integer>> listings, List<List<Sectors>> files) {
    public static final Moment EMPTY = new Moment(List.of(Map.of()), List.of());

    /** What a power cut now might leave. Each name, too, is kept or dropped on its own. */
    public Moment cut(Random random) {
      TreeSet<String> names = new TreeSet<>();
      listings.forEach(listing -> names.addAll(listing.keySet()));
      Map<String, Integer> left = new TreeMap<>();
      for (String name : names) {
        left.compute(name, (_, _) -> Sectors.any(listings, random).get(name));
      }
      return new Moment(
          List.of(left),
          files.stream().map(versions -> List.of(Sectors.afterCut(versions, random))).toList());
    }

    /** The same files once everything is durable. */
    public Moment fsynced() {
      return new Moment(
          List.of(listings.getLast()),
          files.stream().map(versions -> List.of(versions.getLast())).toList());
    }

    /** Requires the {@link Steps} world that processes would read now to be whole. */
    public Steps.State inspect() throws IOException {
      try (Scratch scratch = new Scratch()) {
        return Steps.inspect(writeTo(scratch.path()));
      }
    }

    /** Writes out what processes would read now. */
    public Path writeTo(Path directory) throws IOException {
      Files.createDirectories(directory);
      for (Map.Entry<String, Integer> entry : listings.getLast().entrySet()) {
        files.get(entry.getValue()).getLast().writeTo(directory.resolve(entry.getKey()));
      }
      return directory;
    }
  }

  public final Path directory;

  /** A second link to every file, so that a new file cannot get a deleted one's inode. */
  private final Path links;

  private final Map<Object, Integer> numbers = new HashMap<>();
  private final List<Map<String, Integer>> listings;
  private final List<List<Sectors>> files = new ArrayList<>();
  private final List<Moment> moments = new ArrayList<>();
  private int fsyncs;

  public PowerCutDisk(Path scratch, Moment start) throws IOException {
    directory = start.writeTo(scratch.resolve("world"));
    links = Files.createDirectory(scratch.resolve("links"));
    listings = new ArrayList<>(start.listings());
    start.files().forEach(versions -> files.add(new ArrayList<>(versions)));
    for (Map.Entry<String, Integer> entry : listings.getLast().entrySet()) {
      register(directory.resolve(entry.getKey()), entry.getValue());
    }
  }

  /** The moments before each of an action's writes and forces and, last, after its end. */
  public List<Moment> during(Runnable action) {
    moments.clear();
    action.run();
    try {
      look();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(moments);
  }

  /** Of files and directories, so far. */
  public int fsyncs() {
    return fsyncs;
  }

  private void look() throws IOException {
    Map<String, Integer> listing = new TreeMap<>();
    try (Stream<Path> entries = Files.list(directory).sorted()) {
      for (Path file : entries.toList()) {
        if (!numbers.containsKey(key(file))) {
          register(file, files.size());
          files.add(new ArrayList<>(List.of(Sectors.EMPTY)));
        }
        int number = numbers.get(key(file));
        listing.put(file.getFileName().toString(), number);
        addIfNew(files.get(number), files.get(number).getLast().reread(file));
      }
    }
    addIfNew(listings, listing);
    moments.add(new Moment(List.copyOf(listings), files.stream().map(List::copyOf).toList()));
  }

  private static <T> void addIfNew(List<T> versions, T version) {
    if (!versions.getLast().equals(version)) {
      versions.add(version);
    }
  }

  private void register(Path file, int number) throws IOException {
    Files.createLink(links.resolve("file" + numbers.size()), file);
    numbers.put(key(file), number);
  }

  private static Object key(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  @Override
  public void inBackground(Runnable work) {
    work.run();
  }

  @Override
  public void beforeWrite(int bytes) throws IOException {
    look();
  }

  @Override
  public void force(Path file) throws IOException {
    fsyncs++;
    look();
    keepOnlyLast(files.get(numbers.get(key(file))));
  }

  @Override
  public void fsyncDirectory(Path forced) throws IOException {
    fsyncs++;
    look();
    if (Files.isSameFile(forced, directory)) {
      keepOnlyLast(listings);
    }
  }

  private static void keepOnlyLast(List<?> versions) {
    versions.subList(0, versions.size() - 1).clear();
  }
}
