package dev.talus.proptest.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.ChronicleView;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The map file stays a true Chronicle Map, although Talus writes and reads its values itself. */
class ChronicleTest {
  private static final int PAGES_A_SIDE = 9;
  private static final int SIZE = PAGES_A_SIDE * 128 + 1;

  @TempDir Path directory;

  @Test
  void chronicleReadsEveryPageBackAfterTheFileHasGrown() throws IOException {
    float[] heights = randomHeights();
    try (World world = World.create(directory, Grid.of(SIZE, SIZE))) {
      world.publish(edit -> edit.setHeights(0, 0, SIZE, SIZE, heights));
      assertThat(directory.resolve("pages-1.map")).exists();
      assertThat(directory.resolve("pages-2.map")).exists();
      assertFirstCopiesHold(heights);
    }
  }

  @ParameterizedTest
  @ValueSource(bytes = {0, -1, 1})
  void aWreckedIndexIsRebuiltFromTheTable(byte filler) throws IOException {
    float[] heights = randomHeights();
    World.create(directory, Grid.of(SIZE, SIZE), edit -> edit.setHeights(0, 0, SIZE, SIZE, heights))
        .close();
    try (RandomAccessFile map =
        new RandomAccessFile(ChronicleView.only(directory, "*.map").toFile(), "rw")) {
      // Chronicle's locks, its counters and the start of its hash table.
      map.seek(4096);
      for (int n = 0; n < 1024; n++) {
        map.write(filler);
      }
    }
    try (World world = World.open(directory)) {
      world.edit(edit -> edit.fillHeights(5, 5, 1, 1, -7));
      try (Snapshot now = world.snapshot()) {
        assertThat(now.height(5, 5)).isEqualTo(-7);
      }
    }
    assertFirstCopiesHold(heights);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "net.openhft.chronicle.analytics.Analytics",
        "com.sun.jna.Native",
        "jnr.ffi.Runtime"
      })
  void analyticsAndNativeCodeAreLeftOut(String name) {
    World.create(directory, Grid.of(2, 2)).close();
    assertThatThrownBy(() -> Class.forName(name)).isInstanceOf(ClassNotFoundException.class);
  }

  private static float[] randomHeights() {
    Random random = new Random(9);
    float[] heights = new float[SIZE * SIZE];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = random.nextFloat();
    }
    return heights;
  }

  private void assertFirstCopiesHold(float[] heights) throws IOException {
    Map<Long, byte[]> entries = ChronicleView.read(directory);
    for (int page = 0; page < PAGES_A_SIDE * PAGES_A_SIDE; page++) {
      float[] expected = new float[129 * 129];
      int corner = page / PAGES_A_SIDE * 128 * SIZE + page % PAGES_A_SIDE * 128;
      for (int row = 0; row < 129; row++) {
        System.arraycopy(heights, corner + row * SIZE, expected, row * 129, 129);
      }
      float[] found = new float[expected.length];
      ByteBuffer.wrap(entries.get((long) page << 32))
          .order(LITTLE_ENDIAN)
          .asFloatBuffer()
          .get(found);
      assertThat(found).as("page %s", page).isEqualTo(expected);
    }
  }
}
