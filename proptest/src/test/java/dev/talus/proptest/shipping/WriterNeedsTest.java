package dev.talus.proptest.shipping;

import static dev.talus.proptest.shipping.Command.JDK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A writer needs little, and is told just what it lacks before any file changes. */
class WriterNeedsTest {
  private static final String EVERYTHING = Command.jars(_ -> true);

  @TempDir Path directory;
  @TempDir Path classes;

  @BeforeEach
  void createAWorld() {
    World.create(directory.resolve("old"), Grid.of(9, 9)).close();
  }

  @Test
  void twoModulesAndEightJarsAreEnoughWithoutAnyFlag() throws IOException {
    Pattern needed = Pattern.compile("classes$|talus-core|chronicle-[a-z]+-|slf4j-api");
    String jars = Command.jars(needed.asPredicate());
    assertThat(write(jars, "--limit-modules=java.base,jdk.unsupported"))
        .containsExactly("0.0", "done", "done", "done");
  }

  @Test
  void aMissingJarIsNamed() throws IOException {
    assertThat(refusal(Command.jars(jar -> !jar.contains("chronicle-threads"))))
        .isEqualTo("net.openhft:chronicle-threads on the class path or the module path");
  }

  @Test
  @CampaignOnly
  void aMissingModuleAndAMissingJarAreNamedTogether() throws IOException {
    assertThat(refusal(Command.jars(jar -> !jar.contains("slf4j")), "--limit-modules=java.base"))
        .isEqualTo(
            "org.slf4j:slf4j-api on the class path or the module path;"
                + " and the JVM flag --add-modules=jdk.unsupported");
  }

  @Test
  void deniedUnsafeIsExplained() throws IOException {
    assertThat(refusal(EVERYTHING, "--sun-misc-unsafe-memory-access=deny"))
        .isEqualTo(
            "the JVM flag --sun-misc-unsafe-memory-access=allow,"
                + " because Chronicle Map uses sun.misc.Unsafe and this JVM denies that");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @CampaignOnly
  void deniedNativeAccessIsNamed() throws IOException {
    assertThat(refusal(EVERYTHING, "--illegal-native-access=deny"))
        .isEqualTo("the JVM flag --enable-native-access=ALL-UNNAMED");
  }

  @Test
  @CampaignOnly
  void aChronicleThatThePatchesDoNotFitIsRefused() throws IOException {
    Path source =
        Files.writeString(
            classes.resolve("Announcer.java"),
            "package net.openhft.chronicle.core.announcer; public class Announcer {}");
    var javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, "-d", classes.toString(), source.toString()))
        .isZero();
    assertThat(refusal(classes + File.pathSeparator + EVERYTHING))
        .contains("Announcer.announce", "versions that talus-core asks for");
  }

  /** What every way of writing says that it needs. Reading works, and nothing changes. */
  private String refusal(String classPath, String... flags) throws IOException {
    Map<Path, String> before = contents();
    List<String> out = write(classPath, flags);
    String prefix = "JVM_SETUP writing a world needs ";
    assertThat(out).hasSize(4).startsWith("0.0");
    assertThat(out.subList(1, 4)).containsOnly(out.getLast());
    assertThat(out.getLast()).startsWith(prefix);
    assertThat(contents().equals(before)).as("the files are as before").isTrue();
    return out.getLast().substring(prefix.length());
  }

  private List<String> write(String classPath, String... flags) throws IOException {
    String main = Writer.class.getName();
    return Command.run(
            directory, JDK, "java", Jvm.BRIEF_READER, List.of(flags), "-cp", classPath, main)
        .out();
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> contents = new HashMap<>();
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path path : paths.toList()) {
        byte[] bytes = Files.isDirectory(path) ? new byte[0] : Files.readAllBytes(path);
        contents.put(path, HexFormat.of().formatHex(bytes));
      }
    }
    return contents;
  }

  static final class Writer {
    private Writer() {}

    public static void main(String[] args) {
      try (World world = World.openReadOnly(Path.of("old"));
          Snapshot now = world.snapshot()) {
        IO.println(now.height(1, 1));
        attempt(() -> now.backup(Path.of("copy")));
      }
      attempt(() -> World.create(Path.of("new"), Grid.of(9, 9)).close());
      attempt(
          () -> {
            try (World world = World.open(Path.of("old"))) {
              world.edit(edit -> edit.fillHeights(0, 0, 2, 2, 7));
            }
          });
    }

    private static void attempt(Runnable writing) {
      try {
        writing.run();
        IO.println("done");
      } catch (WorldException e) {
        IO.println(e.reason() + " " + e.getMessage());
      }
    }
  }
}
