package dev.talus.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A Java caller is told of methods, never of the command's flags. */
class WordingTest {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void everySettingNamesAMethodThatExists(Setting setting) {
    Stream<Method> methods =
        Stream.of(ImportOptions.class, ExportOptions.class, PictureOptions.class, SqlOptions.class)
            .flatMap(options -> Stream.of(options.getMethods()));
    assertThat(methods.map(Method::getName)).contains(setting.method());
  }

  @Test
  void notesAndRefusalsNameMethodsAndLeaveFileNamesAlone() throws IOException {
    Path file = directory.resolve("--overwrite.raw");
    try (World world = World.create(directory.resolve("world"), Grid.of(3, 2));
        Snapshot now = world.snapshot()) {
      assertThat(TerrainFiles.export(now, file, ExportOptions.defaults()).notes())
          .anyMatch(note -> note.endsWith("an import needs withSize(3, 2)"))
          .anyMatch(note -> note.endsWith("give withFormat(Format.R16)"))
          .noneMatch(note -> note.contains("--"));
      assertThatIOException()
          .isThrownBy(() -> TerrainFiles.export(now, file, ExportOptions.defaults()))
          .withMessage(file + " already exists: choose another name, or give withOverwrite(true)");
    }
  }

  @Test
  void noMessageSpellsAFlag() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path source : files.filter(Files::isRegularFile).toList()) {
        // Scaling holds the text that PNG files store, and Hint an example.
        if (!source.toString().matches(".*(Scaling|Hint)\\.java")) {
          assertThat(Files.readString(source).replace("\"gdalinfo\", \"--formats\"", ""))
              .as("%s", source)
              .doesNotContainPattern("[\" ]--[a-z]{3}");
        }
      }
    }
  }
}
