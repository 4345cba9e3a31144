package dev.talus.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ElevdumpTest {
  private static final String NODE = "0 0 64 64 4 1 1 7 57807";

  @TempDir Path directory;

  private Path dump(String text) throws IOException {
    return Files.writeString(directory.resolve("dump"), text);
  }

  private void load(Path file, ImportOptions options, Consumer<Snapshot> check) throws IOException {
    TerrainFiles.importWorld(file, directory.resolve("world"), options);
    try (World world = World.openReadOnly(directory.resolve("world"));
        Snapshot now = world.snapshot()) {
      check.accept(now);
    }
  }

  private void load(String text, Consumer<Snapshot> check) throws IOException {
    load(dump(text), ImportOptions.defaults(), check);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "elevdump version 2\n%s\n",
        "elevdump version 2\r\n%s",
        "elevdump version 2\r%s\r",
        "\ufeffelevdump version 2\n\n \t\n  %s \t\n\n",
        "2004 backup of Lemuria\n# before the flood\n\nelevdump version 2\n%s",
        "\n ELEVDUMP  Version\t2 \n%s"
      })
  void anyLineEndsAndBlanksLoadAlike(String form) throws IOException {
    load(form.replace("%s", NODE), now -> assertThat(now.height(-5, 5)).isEqualTo(578.07f));
  }

  @Test
  void aNodeAboveTheHeaderIsNotSkippedAsATitle() throws IOException {
    Path file = dump("Lemuria\n" + NODE + "\nelevdump version 2\n");
    assertThatIOException()
        .isThrownBy(() -> load(file, ImportOptions.defaults(), _ -> {}))
        .withMessageContaining("line 2: an elevdump starts with");
  }

  @Test
  void utf16Loads() throws IOException {
    Path file =
        Files.writeString(directory.resolve("dump"), "elevdump version 2\r\n" + NODE, UTF_16);
    load(file, ImportOptions.defaults(), now -> assertThat(now.material(-5, 5)).isEqualTo(7));
  }

  @Test
  void aBareHeaderIsAnEmptyWorld() throws IOException {
    load(
        "elevdump version 1",
        now -> {
          assertThat(now.grid()).isEqualTo(Grid.activeWorlds());
          assertThat(now.storedPages()).isZero();
        });
  }

  @ParameterizedTest
  @CsvSource({"2, 254, 254", "2, 65534, -1", "2, 16385, 16385", "1, 254, -1", "1, 193, 49153"})
  void texturesBecomeVersion2MaterialsOrHoles(int version, int texture, int material)
      throws IOException {
    load(
        "elevdump version " + version + "\n0 0 64 64 4 1 1 " + texture + " 100",
        now -> {
          assertThat(now.material(-5, 5)).isEqualTo(material);
          assertThat(now.height(5, 5))
              .as("the cell to the east, which shares a corner")
              .isEqualTo(0.5f);
        });
  }

  @Test
  void listsRunWestwardThenNorthwardWithTexturesFirst() throws IOException {
    String numbers = IntStream.range(0, 128).mapToObj(n -> " " + n).collect(Collectors.joining());
    load(
        "elevdump version 2\n-1 2 120 0 4 64 64" + numbers,
        now -> {
          assertThat(now.sample(-72 + 3, 192 + 2)).isEqualTo(0.83f);
          assertThat(now.material(685, 1945)).isEqualTo(19);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "0 0 96 64 16 1 1 0 1000, 1 0 0 64 16 1 1 0 1000, 10",
    "1 0 0 64 16 1 1 0 1000, 0 0 96 64 16 1 1 0 1000, 10",
    "0 0 96 64 16 1 1 0 1000, '', 5"
  })
  void aPagesLastCellsTakeTheirCornersFromTheNext(String first, String second, float height)
      throws IOException {
    load(
        "elevdump version 2\n" + first + "\n" + second,
        now -> assertThat(now.height(-635, 55)).isEqualTo(height));
  }

  @Test
  void anOffsetLiftsTheUnwrittenGroundToo() throws IOException {
    load(
        dump("elevdump version 1\n0 0 64 64 4 1 1 0 100"),
        ImportOptions.defaults().withOffset(-2),
        now ->
            assertThat(new float[] {now.height(-5, 5), now.height(9000, 0)})
                .containsExactly(-1, -2));
  }

  @Test
  void aPasteIntoAnEastwardGridKeepsTheCompass() throws IOException {
    Path file = dump("elevdump version 2\n0 0 64 64 1 4 4 1 2 3 65534 100 200 300 400");
    try (World world = World.create(directory.resolve("world"), Grid.of(9, 9).withStep(10, 10))) {
      TerrainFiles.paste(file, world, 40, 40, ImportOptions.defaults());
      try (Snapshot now = world.snapshot()) {
        assertThat(new float[] {now.sample(4, 4), now.sample(3, 4), now.sample(4, 5)})
            .containsExactly(1, 2, 3);
        assertThat(
                new int[] {
                  now.material(35, 45),
                  now.material(25, 45),
                  now.material(35, 55),
                  now.material(25, 55)
                })
            .containsExactly(1, 2, 3, Snapshot.NO_MATERIAL);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0 0 64 64 4 1 64 0 1 2 3, needs 72 numbers and has 11",
    "0 0 64, cut short",
    "0 0 64 64 4 1 1 0 1 2, needs 9 numbers and has 10",
    "0 0 64 64 4 1 2 0 1 2, must be 1 or 64",
    "0 0 124 64 4 1 1 0 1, leaves its page",
    "257 0 0 0 4 1 1 0 1, page X",
    "0 0 0 0 4 1 2147483647 0 1, the height count",
    "0 0 0 0 4 1 1 256 1, a texture",
    "0 0 0 0 4 1 1 0 1.5, a height"
  })
  void aBadNodeIsNamedByItsLineAndLeavesNoWorld(String node, String cause) throws IOException {
    assertRefused(dump("elevdump version 1\r\n\r\n" + NODE + "\r\n" + node), "line 4", cause);
  }

  @Test
  void aPasteIntoCellsOfAnotherSizeIsRefused() throws IOException {
    Path file = dump("elevdump version 2\n" + NODE);
    try (World world = World.create(directory.resolve("world"), Grid.of(99, 99))) {
      assertThatIOException()
          .isThrownBy(() -> TerrainFiles.paste(file, world, 40, 40, ImportOptions.defaults()))
          .withMessageContaining("cells of 10 x 10 m");
    }
  }

  @Test
  void anUnknownVersionIsRefused() throws IOException {
    assertRefused(dump("elevdump version 3\n" + NODE), "line 1", "version 3");
  }

  @Test
  void anEndlessLineIsRefused() throws IOException {
    assertRefused(dump("elevdump version 2\n" + "0 ".repeat(2_000_000)), "line 2", "limit");
  }

  private void assertRefused(Path file, String... words) {
    assertThatIOException()
        .isThrownBy(
            () ->
                TerrainFiles.importWorld(
                    file, directory.resolve("world"), ImportOptions.defaults()))
        .withMessageContainingAll(words);
    assertThat(directory.resolve("world")).doesNotExist();
  }
}
