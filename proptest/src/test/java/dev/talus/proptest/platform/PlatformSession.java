package dev.talus.proptest.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Brush;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.store.Fixtures;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Buildings;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Creates, edits and shares worlds, and prints what it sees, for {@code .ci/platforms} to compare
 * between two platforms. Its arguments are a new directory and the command that starts a second
 * JVM. It uses no test library.
 */
final class PlatformSession {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private PlatformSession() {}

  public static void main(String[] args) throws Exception {
    Path directory = Files.createDirectories(Path.of(args[0]));
    Path shared = directory.resolve("shared");
    try (World world = World.create(shared, Versions.GRID, Versions::advance)) {
      share(world, shared, Arrays.asList(args).subList(1, args.length));
      try (Snapshot now = world.snapshot()) {
        print("backup", now.backup(directory.resolve("copy")).revision());
      }
    }
    moveCopyAndDelete(shared);
    readAndMigrate(Files.createDirectory(directory.resolve("format-1")));
    exportAndImport(directory);
    failToCreate(directory.resolve("failed"));
  }

  private static void share(World world, Path path, List<String> java) throws Exception {
    List<String> command = new ArrayList<>(java);
    command.addAll(List.of(OtherProcess.class.getName(), path.toString()));
    List<Path> oldFiles;
    Process other = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    try (BufferedReader answers = other.inputReader(UTF_8)) {
      print("same world", ask(other, answers, "open to write").equals(world.identity().toString()));
      print("it holds", ask(other, answers, "hold"));
      grow(world, path);
      world.publish(Versions::advance);
      print("it sees what is published", ask(other, answers, "read newest"));
      print("it flushes", ask(other, answers, "flush"));
      print("it edits", ask(other, answers, "edit"));
      for (int n = 0; n < 3; n++) {
        world.edit(Versions::advance);
      }
      print("it sees", ask(other, answers, "read newest"));
      oldFiles = pageFiles(path);
      print("compacted", world.compact());
      print("it still holds", ask(other, answers, "read held"));
      print("it edits", ask(other, answers, "stall in an edit"));
      try {
        print("a second edit at once", world.edit(Duration.ZERO, Versions::advance));
      } catch (WorldException e) {
        print("a second edit at once", e.reason());
      }
    } finally {
      other.destroyForcibly().waitFor();
    }
    print("an edit after the kill", world.edit(Versions::advance));
    long start = System.nanoTime();
    while (oldFiles.stream().anyMatch(Files::exists)
        && System.nanoTime() - start < PATIENCE.toNanos()) {
      Thread.sleep(10);
    }
    print("old page files", oldFiles.stream().filter(Files::exists).count());
    print("verified", world.verify());
  }

  private static String ask(Process other, BufferedReader answers, String order)
      throws IOException {
    other.getOutputStream().write((order + "\n").getBytes(UTF_8));
    other.getOutputStream().flush();
    return String.valueOf(answers.readLine());
  }

  private static void grow(World world, Path path) throws IOException {
    List<Snapshot> held = new ArrayList<>();
    for (int n = 0; n < 3; n++) {
      world.edit(Versions::advance);
      held.add(world.snapshot());
    }
    print("page files", pageFiles(path).size());
    print("held here", held.stream().map(Versions::requireWhole).toList());
    held.forEach(Snapshot::close);
  }

  /** A handle or a mapping that was left open would forbid the first and the last on Windows. */
  private static void moveCopyAndDelete(Path world) throws IOException {
    long id = copyId(world);
    Path moved = Files.move(world, world.resolveSibling("moved"));
    print("a moved world counts as a copy", copyId(moved) != id);
    Files.createDirectory(world);
    for (Path file : list(moved)) {
      Files.copy(file, world.resolve(file.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
      Files.delete(file);
    }
    print("a copy in its old place does", copyId(world) != id);
  }

  /** A copy finds out that it is one when an edit begins. */
  private static long copyId(Path path) {
    try (World world = World.open(path)) {
      world.edit(_ -> {});
      try (Snapshot now = world.snapshot()) {
        return now.copyId();
      }
    }
  }

  private static void readAndMigrate(Path path) throws IOException {
    Fixtures.unpack(1, path);
    try (World world = World.open(path);
        Snapshot old = world.snapshot()) {
      print("a height of format 1", old.sample(64, 8));
      print("migrated", world.compact() + " " + world.identity());
      try (Snapshot now = world.snapshot()) {
        print("heights before and after", old.sample(200, 9) + " " + now.sample(200, 9));
      }
    }
  }

  private static void exportAndImport(Path directory) throws IOException {
    Path file = directory.resolve("hill.tif");
    try (World world = World.open(directory.resolve("copy"))) {
      for (Brush brush : List.of(Brush.noise(9, 20, 1), Brush.smooth(2))) {
        world.edit(edit -> edit.brushCircle(brush, 128, 128, 40));
        try (Snapshot now = world.snapshot()) {
          TerrainFiles.export(now, file, ExportOptions.defaults().withOverwrite(true));
        }
      }
    }
    print("exported", Arrays.hashCode(Files.readAllBytes(file)));
    TerrainFiles.importWorld(file, directory.resolve("imported"), ImportOptions.defaults());
    try (World world = World.open(directory.resolve("imported"))) {
      world.edit(edit -> edit.place(new Buildings().slab(8, 0, 30).placed().at(128, 128, 0.3)));
      try (Snapshot now = world.snapshot()) {
        print("ground", now.height(120.3, 131.7));
        print("roof", now.ground(Probe.collisionDown(), 129, 129));
      }
    }
  }

  private static void failToCreate(Path path) {
    try {
      World.create(
              path,
              Versions.GRID,
              _ -> {
                throw new IOException("on purpose");
              })
          .close();
    } catch (IOException _) {
      print("a failed creation leaves something", Files.exists(path));
    }
  }

  private static List<Path> pageFiles(Path world) throws IOException {
    return list(world).stream().filter(file -> file.toString().endsWith(".map")).toList();
  }

  private static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }

  private static void print(String name, Object value) {
    System.out.println(name + ": " + value);
  }
}
