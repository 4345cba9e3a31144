package dev.talus.proptest.store;

import static dev.talus.proptest.store.FormatOneWorld.GRID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Detail;
import dev.talus.Hit;
import dev.talus.Lattice;
import dev.talus.PageWindow;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.Mounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A world of format 1 is read from copies of its pages, which the first query to each makes. */
class PrivatePagesTest {
  private static final int POINTS = 500;
  private static final double[] XS = new Random(1).doubles(POINTS, 387_620, 388_230).toArray();
  private static final double[] YS = new Random(2).doubles(POINTS, 3_948_990, 3_949_065).toArray();

  @TempDir static Path formatOne;
  @TempDir static Path migrated;

  @BeforeAll
  static void unpack() throws IOException {
    Fixtures.unpack(1, formatOne);
    Fixtures.unpack(1, migrated);
    try (World world = World.open(migrated)) {
      world.compact();
    }
  }

  enum Query {
    HEIGHT,
    HEIGHTS,
    LATTICE,
    NORMALS,
    MATERIALS,
    GROUND,
    CAST,
    NEAREST,
    MESH,
    WINDOW;

    /** A digest of the answers. */
    int ask(Snapshot now) {
      float[] out = new float[POINTS];
      switch (this) {
        case HEIGHT -> IntStream.range(0, POINTS).forEach(n -> out[n] = now.height(XS[n], YS[n]));
        case HEIGHTS -> now.heights(XS, YS, out);
        case LATTICE -> now.heights(Lattice.of(387_700, 3_948_995, 1.5, 2, 250, 2), out);
        case NORMALS -> now.normals(XS, YS, out, new float[POINTS], new float[POINTS]);
        case MATERIALS -> {
          int[] materials = new int[POINTS];
          now.materials(XS, YS, materials);
          return Arrays.hashCode(materials);
        }
        case GROUND -> now.ground(Probe.collisionDown(), XS, YS, out);
        case CAST ->
            IntStream.range(0, POINTS)
                .forEach(n -> out[n] = now.cast(XS[n], YS[n], 90, 1, 0, -1, 500));
        case NEAREST -> {
          Hit hit = new Hit();
          for (int n = 0; n < POINTS; n++) {
            out[n] = now.nearest(XS[n], YS[n], 20, 9, hit) ? hit.distance() : -1;
          }
        }
        case MESH -> {
          return now.mesh(GRID.area(), Detail.within(1)).hashCode();
        }
        case WINDOW -> {
          try (PageWindow window = PageWindow.of(1000)) {
            window.moveTo(now, XS[0], YS[0]);
          }
          now.heights(XS, YS, out);
        }
      }
      return Arrays.hashCode(out);
    }

    int askFirst(Path folder) {
      try (World world = World.openReadOnly(folder);
          Snapshot now = world.snapshot()) {
        return ask(now);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyQueryCanBeTheFirst(Query query) {
    assertThat(query.askFirst(formatOne)).isEqualTo(query.askFirst(migrated));
  }

  @Test
  void threadsThatComeToAPageTogetherAllReadItWhole() {
    int expected = Query.HEIGHTS.askFirst(migrated);
    for (int round = 0; round < 100; round++) {
      try (World world = World.openReadOnly(formatOne);
          Snapshot now = world.snapshot()) {
        assertThat(IntStream.range(0, 4).parallel().map(_ -> Query.HEIGHTS.ask(now)))
            .containsOnly(expected);
      }
    }
  }

  @Test
  void anInterruptedThreadCanOpenTheWorld() {
    Thread.currentThread().interrupt();
    int answers = Query.HEIGHTS.askFirst(formatOne);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(answers).isEqualTo(Query.HEIGHTS.askFirst(migrated));
  }

  private static Jvm reader(List<String> launcher, List<String> flags, Path temporary)
      throws IOException {
    return new Jvm(launcher, withTemporary(flags, temporary), Reader.class, formatOne);
  }

  private static List<String> withTemporary(List<String> flags, Path directory) {
    return Stream.concat(flags.stream(), Stream.of("-Djava.io.tmpdir=" + directory)).toList();
  }

  @Test
  void aKilledReaderLeavesNoFile(@TempDir Path temporary) throws IOException {
    try (Jvm child = reader(List.of(), Jvm.BRIEF_READER, temporary)) {
      assertThat(child.line()).isEqualTo("open");
    }
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aReaderNeedsNoTemporaryDirectory(@TempDir Path parent) throws IOException {
    for (List<String> flags : List.of(Jvm.BRIEF_READER, Jvm.BRIEF_WRITER)) {
      try (Jvm child = reader(List.of(), flags, parent.resolve("missing"))) {
        assertThat(child.line()).isEqualTo("open");
        assertThat(child.ask("read")).isEqualTo("" + Query.WINDOW.askFirst(migrated));
      }
    }
  }

  @Test
  void aWriterNeedsNoRoomButInItsWorld(@TempDir Path folder) throws IOException {
    Fixtures.unpack(1, folder);
    List<String> launcher = Mounts.launcher("mount -t tmpfs -o ro tmpfs /dev/shm", folder);
    List<String> flags = withTemporary(Jvm.BRIEF_WRITER, folder.resolve("missing"));
    try (Jvm child = new Jvm(launcher, flags, OtherProcess.class, folder)) {
      assertThat(child.ask("open to write")).hasSize(36);
      String answers = child.ask("hold any");
      assertThat(child.ask("compact")).isEqualTo("6");
      assertThat(child.ask("ask newest")).matches("-?\\d+").isEqualTo(answers);
    }
    assertThat(folder).isDirectoryNotContaining("glob:**.pages");
  }

  @Test
  void aDiskThatFillsUpLaterIsNamed(@TempDir Path temporary) throws IOException {
    List<String> launcher = Mounts.launcher("mount -t tmpfs -o size=3m tmpfs \"$0\"", temporary);
    try (Jvm child = reader(launcher, Jvm.BRIEF_WRITER, temporary)) {
      assertThat(child.line()).isEqualTo("open");
      assertThat(child.ask("fill")).isEqualTo("full");
      assertThat(child.ask("read")).startsWith("IO ").contains(temporary + " has no room");
      assertThat(child.ask("empty")).isEqualTo("true");
      assertThat(child.ask("read")).isEqualTo("" + Query.WINDOW.askFirst(migrated));
    }
  }

  /** Runs in a child, and does what each line says. */
  static final class Reader {
    private static final Path FILLER = Path.of(System.getProperty("java.io.tmpdir"), "filler");

    private Reader() {}

    public static void main(String[] args) throws IOException {
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        IO.println("open");
        for (String order; (order = IO.readln()) != null; ) {
          IO.println(
              switch (order) {
                case "fill" -> fill();
                case "empty" -> Files.deleteIfExists(FILLER);
                default -> read(now);
              });
        }
      }
    }

    private static String fill() {
      try {
        Files.write(FILLER, new byte[4 << 20]);
        return "not full";
      } catch (IOException _) {
        return "full";
      }
    }

    private static Object read(Snapshot now) {
      try {
        return Query.WINDOW.ask(now);
      } catch (WorldException e) {
        return e.reason() + " " + e.getMessage();
      }
    }
  }
}
