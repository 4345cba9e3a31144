package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.cli.option.Flags;
import dev.talus.io.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user of the command is told of flags, never of Java methods. */
class FlagsTest {
  @TempDir Path directory;

  @Test
  void everySettingNamesFlagsThatExist() {
    String help =
        Stream.of(
                "import",
                "export",
                "render",
                "sql push",
                "sql pull",
                "sql follow",
                "sql write-back")
            .map(command -> talus((Object[]) (command + " --help").split(" ")).succeeded())
            .collect(joining());
    for (Setting setting : Setting.values()) {
      for (String flag : new Flags().spell(setting, List.of()).split(" and ", -1)) {
        assertThat(help).containsPattern(flag + "[=\\s]");
      }
    }
  }

  @Test
  void notesAndRefusalsNameFlagsAndLeaveFileNamesAlone() {
    Path world = directory.resolve("world");
    Path file = directory.resolve("withOverwrite(true).raw");
    talus("create", world, "--size", "3x2").succeeded();
    assertThat(talus("export", world, file).err())
        .contains("an import needs --size 3x2", "give --format r16");
    talus("export", world, file)
        .failed(1, file + " already exists: choose another name, or give --overwrite");
    assertThat(talus("export", world, directory.resolve("a.r16")).err())
        .contains("with --scale 1 --offset 0");
    talus("export", world, directory.resolve("a.png"), "--scale", 2, "--offset", 5)
        .failed(1, "16 bits with --scale 2 --offset 5 hold");
  }
}
