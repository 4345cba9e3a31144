package dev.talus.proptest.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Cursor;
import dev.talus.Delta;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole world goes through a heap that is smaller than its terrain, and than its meshes. */
@CampaignOnly
class LargeDeltaTest {
  private static final int HEAP_MIB = 32;
  private static final int SIDE = 3072;

  /** Each takes 1.5 MB. */
  private static final int MESHES = 24;

  @Test
  void aWholeWorldNeedsLittleHeap(@TempDir Path folder) throws IOException {
    try (World source =
        World.create(folder.resolve("source"), Grid.of(SIDE, SIDE), LargeDeltaTest::fill)) {
      Path temporary = Files.createDirectory(folder.resolve("temporary"));
      List<String> flags =
          Stream.concat(
                  Jvm.BRIEF_WRITER.stream(),
                  Stream.of(
                      "-Xms" + HEAP_MIB + "m",
                      "-Xmx" + HEAP_MIB + "m",
                      "-Djava.io.tmpdir=" + temporary))
              .toList();
      try (Jvm child = new Jvm(flags, Copier.class, folder)) {
        assertThat(Long.parseLong(child.line())).isGreaterThan((2L * HEAP_MIB) << 20);
      }
      assertThat(temporary.toFile().list()).noneMatch(name -> name.startsWith("talus"));
      try (World replica = World.openReadOnly(folder.resolve("replica"));
          Snapshot expected = source.snapshot();
          Snapshot actual = replica.snapshot()) {
        float[] row = new float[SIDE];
        for (int j = 0; j < SIDE; j++) {
          actual.getHeights(0, j, SIDE, 1, row);
          assertThat(Arrays.mismatch(row, row(j))).isEqualTo(-1);
        }
        assertThat(actual.placements()).hasSize(MESHES).isEqualTo(expected.placements());
      }
    }
  }

  private static float[] row(int j) {
    float[] row = new float[SIDE];
    for (int i = 0; i < SIDE; i++) {
      row[i] = i + j / 3f;
    }
    return row;
  }

  private static void fill(Edit edit) {
    for (int j = 0; j < SIDE; j++) {
      edit.setHeights(0, j, SIDE, 1, row(j));
    }
    // Unused vertices make a mesh large without the time that an index takes.
    double[] vertices = new double[3 << 16];
    vertices[3] = 1;
    for (int n = 1; n <= MESHES; n++) {
      vertices[7] = n;
      edit.place(Placement.of(Mesh.of(vertices, new int[] {0, 1, 2})));
    }
  }

  static final class Copier {
    private Copier() {}

    public static void main(String[] args) throws IOException {
      Path file = Path.of(args[0], "whole.delta");
      try (World source = World.openReadOnly(Path.of(args[0], "source"));
          Snapshot now = source.snapshot();
          OutputStream out = Files.newOutputStream(file)) {
        Delta.write(now, Cursor.NONE, out);
      }
      try (InputStream in = Files.newInputStream(file);
          Delta delta = Delta.read(in)) {
        World.create(Path.of(args[0], "replica"), delta.grid(), delta).close();
      }
      System.out.println(Files.size(file));
    }
  }
}
