package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.World;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading Chronicle leaves the program that embeds Talus as it was. */
class HostPropertiesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"system.properties", "working/system.properties"})
  void systemPropertiesAreUntouched(String file) throws IOException {
    Path working = Files.createDirectory(directory.resolve("working"));
    Files.writeString(directory.resolve(file), "planted=yes\n");
    List<String> launcher = List.of("sh", "-c", "cd \"$0\" && exec \"$@\"", working.toString());
    try (Jvm child = new Jvm(launcher, Jvm.BRIEF_WRITER, Host.class)) {
      assertThat(child.line()).isEqualTo("changed: []");
    }
  }

  static final class Host {
    private Host() {}

    public static void main(String[] args) {
      // The JDK sets user.timezone whenever anything first asks for the time zone.
      assertThat(TimeZone.getDefault()).isNotNull();
      System.setProperty("chronicle.announcer.disable", "the host's");
      Map<Object, Object> before = new HashMap<>(System.getProperties());
      World.create(Path.of("world"), Versions.GRID, Versions::advance).close();
      Map<Object, Object> after = new HashMap<>(System.getProperties());
      System.out.println(
          "changed: "
              + Stream.concat(before.entrySet().stream(), after.entrySet().stream())
                  .filter(e -> !before.entrySet().contains(e) || !after.entrySet().contains(e))
                  .toList());
    }
  }
}
