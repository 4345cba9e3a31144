package dev.talus.proptest.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.talus.Cursor;
import dev.talus.Delta;
import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Sends deltas through arrays, and compares worlds without the code under test. */
final class Replicas {
  private Replicas() {}

  static byte[] delta(World source, Cursor since) throws IOException {
    try (Snapshot now = source.snapshot()) {
      return delta(now, since);
    }
  }

  static byte[] delta(Snapshot now, Cursor since) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(Delta.write(now, since, out)).isEqualTo(now.cursor());
    return out.toByteArray();
  }

  static Delta read(byte[] bytes) throws IOException {
    return Delta.read(new ByteArrayInputStream(bytes));
  }

  static void apply(byte[] bytes, World replica) throws IOException {
    try (Delta delta = read(bytes)) {
      replica.publish(delta);
    }
  }

  static World replicaOf(World source, Path directory) throws IOException {
    try (Delta delta = read(delta(source, Cursor.NONE))) {
      return World.create(directory, delta.grid(), delta);
    }
  }

  static Cursor reached(World replica) {
    try (Snapshot now = replica.snapshot()) {
      return Delta.reached(now);
    }
  }

  static Cursor cursor(World world) {
    try (Snapshot now = world.snapshot()) {
      return now.cursor();
    }
  }

  /** Returns the delta's length. */
  static int catchUp(World source, World replica) throws IOException {
    byte[] bytes = delta(source, reached(replica));
    apply(bytes, replica);
    assertSame(source, replica);
    return bytes.length;
  }

  /** Returns the message. */
  static String assertRefused(byte[] bytes, World replica, Reason reason) {
    Cursor before = cursor(replica);
    DeltaException refusal =
        catchThrowableOfType(DeltaException.class, () -> apply(bytes, replica));
    assertThat(refusal).as("a refusal as %s", reason).isNotNull();
    assertThat(refusal.reason()).as(refusal::getMessage).isEqualTo(reason);
    assertThat(cursor(replica)).isEqualTo(before);
    return refusal.getMessage();
  }

  static void assertSame(World source, World replica) {
    try (Snapshot expected = source.snapshot();
        Snapshot actual = replica.snapshot()) {
      assertSame(expected, actual);
      assertThat(Delta.reached(actual)).isEqualTo(expected.cursor());
    }
  }

  static void assertSame(Snapshot expected, Snapshot actual) {
    assertThat(actual.grid()).isEqualTo(expected.grid());
    assertThat(Arrays.mismatch(heightBits(actual), heightBits(expected)))
        .as("the first other height")
        .isEqualTo(-1);
    assertThat(Arrays.mismatch(cells(actual), cells(expected)))
        .as("the first other cell")
        .isEqualTo(-1);
    Map<Long, Placement> town = expected.placements();
    assertThat(actual.placements()).isEqualTo(town);
    assertThat(properties(actual)).isEqualTo(properties(expected));
  }

  private static int[] heightBits(Snapshot now) {
    Grid grid = now.grid();
    float[] heights = new float[grid.columns() * grid.rows()];
    now.getHeights(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), heights);
    return IntStream.range(0, heights.length)
        .map(n -> Float.floatToRawIntBits(heights[n]))
        .toArray();
  }

  /** Materials, inverted in holes. */
  private static int[] cells(Snapshot now) {
    Grid grid = now.grid();
    int[] cells = new int[(grid.columns() - 1) * (grid.rows() - 1)];
    boolean[] holes = new boolean[cells.length];
    now.getMaterials(grid.firstI(), grid.firstJ(), grid.columns() - 1, grid.rows() - 1, cells);
    now.getHoles(grid.firstI(), grid.firstJ(), grid.columns() - 1, grid.rows() - 1, holes);
    Arrays.setAll(cells, n -> holes[n] ? ~cells[n] : cells[n]);
    return cells;
  }

  private static Map<String, String> properties(Snapshot now) {
    Map<String, String> properties = new TreeMap<>(now.properties());
    properties.remove(Delta.PROPERTY);
    return properties;
  }
}
