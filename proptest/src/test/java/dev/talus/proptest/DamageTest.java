package dev.talus.proptest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged world gives a named error or the right answer. */
class DamageTest {
  @TempDir Path directory;

  @BeforeEach
  void create() {
    try (World world = World.create(directory, Versions.GRID, Versions::advance)) {
      world.edit(Versions::advance);
    }
  }

  private long read() {
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      return Versions.requireWhole(now);
    }
  }

  private void flip(String name, long position, int bits) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
      file.seek(position);
      int old = file.read();
      file.seek(position);
      file.write(old ^ bits);
    }
  }

  private static void assertFails(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            WorldException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  @ParameterizedTest
  @CsvSource({
    "talus.control, 0, 92, true",
    "talus.control, 4096, 24, false",
    "talus.control, 24576, 88, true",
    "talus.control, 57344, 88, false",
    "pages-1.table, 0, 608, true",
    "pages-1.map, 0, 1950000, true"
  })
  void aFlippedBitNeverGivesAWrongHeightOrAnOldRevision(
      String name, int from, int length, boolean matters) throws IOException {
    Random random = new Random(10);
    int refusals = 0;
    for (int n = 0; n < 60; n++) {
      long position = from + (long) random.nextInt(length);
      int bit = 1 << random.nextInt(8);
      flip(name, position, bit);
      try {
        assertThat(read()).isEqualTo(2);
      } catch (WorldException e) {
        assertThat(e.reason()).isIn(Reason.DAMAGED, Reason.NEWER_FORMAT);
        refusals++;
      }
      flip(name, position, bit);
    }
    assertThat(refusals > 0).isEqualTo(matters);
  }

  @Test
  void anEditDoesNotBuildOnADamagedPage() throws IOException {
    // Slots 10 to 18 hold revision 2.
    for (int slot = 10; slot <= 18; slot++) {
      flip("pages-1.map", 20_000 + slot * 102_528L, 1);
    }
    try (World world = World.open(directory)) {
      assertFails(Reason.DAMAGED, () -> world.edit(edit -> edit.fillHeights(0, 0, 1, 1, 5)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"talus.control", "pages-1.table", "pages-1.map"})
  void aTruncatedFileIsNamed(String name) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
      file.setLength(file.length() / 2);
    }
    assertFails(Reason.DAMAGED, this::read);
    assertThatThrownBy(() -> World.open(directory))
        .hasMessageContaining(name)
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"talus.locks", "talus.guard", "pages-1.table", "pages-1.map"})
  void aMissingFileIsNamedAndNotMadeAnew(String name) throws IOException {
    Files.delete(directory.resolve(name));
    assertThatThrownBy(() -> World.open(directory))
        .hasMessageContaining(name)
        .hasMessageContaining("missing");
    assertThat(directory.resolve(name)).doesNotExist();
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    flip("talus.control", 8, 3);
    assertFails(Reason.NEWER_FORMAT, this::read);
  }
}
