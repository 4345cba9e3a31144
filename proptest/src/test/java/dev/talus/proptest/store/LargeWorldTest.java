package dev.talus.proptest.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Worlds and edits that are far larger than the heap. */
class LargeWorldTest {
  private static final int SIZE = 8192;

  @TempDir Path directory;

  private static float height(int i, int j) {
    return (i * 31 + j * 17) % 1009;
  }

  @Test
  @CampaignOnly
  void importsAnswersAndExportsIn64MiB() throws IOException {
    try (OutputStream out = Files.newOutputStream(directory.resolve("in.r32"))) {
      ByteBuffer row = ByteBuffer.allocate(SIZE * Float.BYTES).order(LITTLE_ENDIAN);
      for (int j = 0; j < SIZE; j++) {
        for (int i = 0; i < SIZE; i++) {
          row.putFloat(i * Float.BYTES, height(i, j));
        }
        out.write(row.array());
      }
    }
    try (Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS, "-Xmx64m"), Child.class, directory, SIZE)) {
      assertThat(child.line()).isEqualTo("0 wrong in %s pages", SIZE / 128 * SIZE / 128);
      assertThat(child.line()).isEqualTo("exported");
    }
    assertThat(Files.mismatch(directory.resolve("in.r32"), directory.resolve("out.r32")))
        .isEqualTo(-1);
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      Path directory = Path.of(args[0]);
      int size = Integer.parseInt(args[1]);
      TerrainFiles.importWorld(
          directory.resolve("in.r32"), directory.resolve("world"), ImportOptions.defaults());
      try (World world = World.openReadOnly(directory.resolve("world"));
          Snapshot now = world.snapshot()) {
        float[] row = new float[size];
        int wrong = 0;
        for (int j = 0; j < size; j++) {
          now.heights(Lattice.of(0, j, 1, 0, size, 1), row);
          for (int i = 0; i < size; i++) {
            wrong += row[i] == height(i, j) ? 0 : 1;
          }
        }
        System.out.println(wrong + " wrong in " + now.storedPages() + " pages");
        TerrainFiles.export(now, directory.resolve("out.r32"), ExportOptions.defaults());
        System.out.println("exported");
      }
    }
  }

  /**
   * An edit keeps at most 512 pages on the heap, so this one writes pages out and takes them back.
   */
  @Test
  void anEditThatOutgrowsTheHeapCanBeAbortedRevisedAndPartlyUndone() {
    int columns = 600 * 128;
    try (World world = World.create(directory, Grid.of(columns, 3));
        Snapshot before = world.snapshot()) {
      assertThatThrownBy(
              () ->
                  world.edit(
                      edit -> {
                        edit.fillHeights(0, 0, columns, 3, 9);
                        edit.fillHeights(0, 0, 1, 1, Float.NaN);
                      }))
          .isInstanceOf(IllegalArgumentException.class);
      assertThat(directory).isDirectoryNotContaining("glob:**/pages-[2-9].*");

      world.edit(edit -> writeThreeTimes(edit, columns));
      try (Snapshot now = world.snapshot()) {
        assertThat(now.storedPages()).isEqualTo(591);
        assertThat(
                List.of(
                    now.height(5, 0), now.height(5, 1), now.height(2000, 0), now.height(2000, 1)))
            .containsExactly(0f, 0f, 1f, 2f);
      }
      assertThat(before.height(2000, 1)).isZero();
    }
  }

  private static void writeThreeTimes(Edit edit, int columns) {
    edit.fillHeights(0, 0, columns, 1, 1);
    assertThat(edit.sample(5, 0)).isEqualTo(1);
    edit.fillHeights(0, 1, columns, 1, 2);
    edit.fillHeights(0, 0, 10 * 128, 2, 0);
  }
}
