package dev.talus.proptest.shipping;

import static dev.talus.proptest.shipping.Command.JDK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.World;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.StockChronicle;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import net.openhft.chronicle.map.ChronicleMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loading Chronicle leaves the program that embeds Talus as it was, at every moment. */
class HostTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"tr, TR, system.properties", "ar, EG, working/system.properties"})
  void propertiesLocaleAndFoldersAreUntouched(String language, String country, String planted)
      throws IOException {
    Path working = Files.createDirectory(directory.resolve("working"));
    Path temporary = Files.createDirectory(directory.resolve("temporary"));
    Files.writeString(directory.resolve(planted), "planted=yes\n");
    List<String> properties =
        List.of(
            "-Duser.language=" + language,
            "-Duser.country=" + country,
            "-Djava.io.tmpdir=" + temporary);
    Command host = java(working, Jvm.BRIEF_WRITER, properties, Watcher.class);
    assertThat(host.out()).containsExactly("untouched");
    assertThat(temporary).isEmptyDirectory();
    assertThat(ChronicleView.read(working.resolve("world"))).hasSize(2);
  }

  @Test
  @CampaignOnly
  void aProgramWithTheFirstReleasesFlagsAndItsOwnChronicleKeepsBoth() throws IOException {
    Files.writeString(directory.resolve("system.properties"), "planted=yes\n");
    Command host = java(directory, Jvm.BRIEF_READER, StockChronicle.FLAGS, ChronicleUser.class);
    assertThat(host.out()).containsExactly("null", "{1=2}", "yes", "2");
  }

  private static Command java(Path folder, List<String> flags, List<String> more, Class<?> main)
      throws IOException {
    return Command.run(
        folder, JDK, "java", flags, more, "-cp", Command.jars(_ -> true), main.getName());
  }

  private static void create() {
    World.create(Path.of("world"), Grid.of(9, 9), edit -> edit.fillHeights(0, 0, 2, 2, 7)).close();
  }

  static final class Watcher {
    private Watcher() {}

    public static void main(String[] args) throws InterruptedException {
      List<Object> before = settings();
      CompletableFuture<Void> creation = CompletableFuture.runAsync(HostTest::create);
      for (boolean done = false; !done; Thread.sleep(2)) {
        done = creation.isDone();
        assertThat(settings()).isEqualTo(before);
      }
      creation.join();
      IO.println("untouched");
    }

    private static List<Object> settings() {
      return List.of(
          Map.copyOf(System.getProperties()),
          Locale.getDefault(),
          Locale.getDefault(Locale.Category.FORMAT),
          Locale.getDefault(Locale.Category.DISPLAY));
    }
  }

  /** Its own Chronicle still loads its file of properties, which Talus's copy leaves alone. */
  static final class ChronicleUser {
    private ChronicleUser() {}

    public static void main(String[] args) {
      create();
      IO.println(System.getProperty("planted"));
      try (ChronicleMap<Long, Long> own =
              ChronicleMap.of(Long.class, Long.class).entries(1).create();
          World world = World.open(Path.of("world"))) {
        own.put(1L, 2L);
        IO.println(own);
        IO.println(System.getProperty("planted"));
        IO.println(world.edit(edit -> edit.fillHeights(0, 0, 2, 2, 8)));
      }
    }
  }
}
