package dev.talus;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a view means and what it refuses, on ground that rises by 1 in 2 to the north. */
class VectorsTest {
  private static final Walker PERSON = Walker.standard();
  private static final double FAR_EAST = 400_000;

  private static World world;
  private static Snapshot now;

  @BeforeAll
  static void createWorld(@TempDir Path folder) {
    world =
        World.create(
            folder.resolve("slope"),
            Grid.of(2, 2).withStep(2 * FAR_EAST, 100),
            edit -> edit.setHeights(0, 0, 2, 2, new float[] {0, 0, 50, 50}));
    now = world.snapshot();
  }

  @AfterAll
  static void closeWorld() {
    now.close();
    world.close();
  }

  private static Vectors yUp(float... xyz) {
    return Vectors.of(xyz, 0, 3).yUp();
  }

  private static void refused(String message, ThrowingCallable call) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
  }

  @Test
  void northIsMinusZWhenYIsUp() {
    float[] height = new float[1];
    now.heights(yUp(5, 99, -20).yUp(), height);
    assertThat(height).containsExactly(10);
    float[] point = new float[3];
    float[] normal = new float[3];
    now.cast(
        Rays.of(yUp(5, 10, 0), yUp(0, 0, -1)),
        Rays.Hits.of(height).withPoints(yUp(point)).withNormals(yUp(normal)));
    assertThat(point).containsExactly(new float[] {5, 10, -20}, within(1e-3f));
    assertThat(normal).containsExactly(new float[] {0, 0.894f, 0.447f}, within(1e-3f));
  }

  @Test
  void anEnginesYawIsTheSameTurn() {
    Movers movers = Movers.create();
    Placement plank = Placement.of(Mesh.box(8, 1, 2));
    long[] ids = {movers.add(plank)};
    double[] pose = {3, 4, -5, 0, Math.sin(Math.PI / 12), 0, Math.cos(Math.PI / 12)};
    movers.move(ids, Vectors.of(pose, 0, 7).yUp(), Vectors.of(pose, 3, 7).yUp());
    assertThat(movers.placement(ids[0]).matrix())
        .containsExactly(plank.at(3, 5, 4).withTurn(30).matrix(), within(1e-12));
  }

  @Test
  void aBodyInFloatsKeepsStepsThatAFloatCannotShow() {
    float[] feet = {(float) FAR_EAST, 5, -10};
    Walker.Bodies body = Walker.Bodies.of(yUp(feet));
    Vectors step = yUp(0.01f, 0, 0);
    for (int tick = 0; tick < 100; tick++) {
      now.walk(PERSON, body, step);
    }
    assertThat(feet).containsExactly((float) FAR_EAST + 1, 5, -10);

    feet[0] = 7;
    now.walk(PERSON, body, step);
    assertThat(feet).containsExactly(7.01f, 5, -10);
  }

  @Test
  void countsWholeVectors() {
    assertThat(Vectors.of(new float[14], 3, 8).size()).isEqualTo(2);
    assertThat(Vectors.of(new float[13], 3, 8).size()).isEqualTo(1);
    assertThat(Vectors.of(new float[0], 3, 8).size()).isZero();
    assertThat(Vectors.of(FloatBuffer.allocate(30).limit(9).position(9), 0, 3).size()).isEqualTo(3);
    assertThat(Vectors.ofFloats(MemorySegment.NULL, Long.MAX_VALUE, 12).size()).isZero();
  }

  @Test
  void refusesBadLayouts() {
    refused("3 floats, so the stride cannot be 2", () -> Vectors.of(new float[6], 0, 2));
    refused(
        "3 floats, so the stride cannot be -3", () -> Vectors.of(FloatBuffer.allocate(6), 0, -3));
    refused(
        "24 bytes, so the stride cannot be 3", () -> Vectors.ofDoubles(MemorySegment.NULL, 0, 3));
    refused("cannot start at -1", () -> Vectors.of(new double[6], -1, 3));
    refused("four numbers", () -> Shape.box(1, 1, 1).withRotations(yUp(new float[12])));
    ByteOrder other =
        ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
            ? ByteOrder.LITTLE_ENDIAN
            : ByteOrder.BIG_ENDIAN;
    ByteBuffer swapped = ByteBuffer.allocateDirect(24).order(other);
    refused("nativeOrder", () -> Vectors.ofFloats(swapped, 0, 12));
    refused("nativeOrder", () -> Vectors.of(swapped.asFloatBuffer(), 0, 3));
    refused("nativeOrder", () -> Vectors.of(swapped.asDoubleBuffer(), 0, 3));
  }

  @Test
  void refusesShortMemory() {
    float[] out = {-1, -1};
    Vectors one = Vectors.of(new float[5], 0, 3);
    refused("holds 1 vectors and the batch has 2", () -> now.heights(one, out));
    refused("lengths", () -> now.heights(Vectors.of(out, out, new float[3]), out));
    assertThatExceptionOfType(IndexOutOfBoundsException.class)
        .isThrownBy(() -> now.heights(one, out, 0, 2));
    Vectors two = yUp(new float[6]);
    assertThatExceptionOfType(IndexOutOfBoundsException.class)
        .isThrownBy(() -> now.cast(Rays.of(two, two), Rays.Hits.of(out).withPoints(one), 0, 2));
    Shape lacksW = Shape.box(1, 1, 1).withRotations(Vectors.of(new float[7], 0, 4));
    assertThatExceptionOfType(IndexOutOfBoundsException.class)
        .isThrownBy(() -> now.sweep(lacksW, Rays.of(two, two), Rays.Hits.of(out)));
    assertThat(out).containsOnly(-1);
  }

  @Test
  void readsButDoesNotWriteReadOnlyMemory() {
    Vectors fixed = Vectors.of(FloatBuffer.wrap(new float[] {1, 8, 0}).asReadOnlyBuffer(), 0, 3);
    float[] out = new float[1];
    now.heights(fixed, out);
    assertThat(out).containsExactly(4);
    List.<ThrowingCallable>of(
            () -> now.normals(fixed, fixed),
            () -> Footing.of(out).withNormals(fixed),
            () -> Rays.Hits.of(out).withPoints(fixed),
            () -> Rays.Hits.of(out).withContactNormals(fixed),
            () -> Walker.Bodies.of(fixed),
            () -> Walker.Bodies.of(yUp(0, 0, 0)).withNormals(fixed))
        .forEach(call -> refused("read-only", call));
  }

  @Test
  void refusesClosedMemoryBeforeWritingAnything() {
    Vectors gone;
    try (Arena arena = Arena.ofConfined()) {
      gone = Vectors.ofFloats(arena.allocate(JAVA_FLOAT, 4), 0, 16);
    }
    float[] out = {-1};
    int[] numbers = {-2};
    float[] position = {1, 0, -8};
    Vectors at = yUp(position);
    Rays rays = Rays.of(at, at);
    Rays.Hits hits = Rays.Hits.of(out);
    Shape ball = Shape.sphere(9);
    Contacts contacts = Contacts.of(1, numbers, out);
    Movers movers = Movers.create();
    long[] ids = {movers.add(Placement.of(Mesh.box(1, 1, 1)))};
    List<ThrowingCallable> calls =
        Arrays.asList(
            () -> now.heights(gone, out),
            () -> now.normals(gone, at),
            () -> now.normals(at, gone),
            () -> now.materials(gone, numbers),
            () -> now.land(gone, 1, out),
            () -> now.ground(Probe.near(), gone, out),
            () -> now.ground(Probe.near(), at, Footing.of(out).withNormals(gone), 0, 1),
            () -> now.ground(Probe.near(), out, out, out, Footing.of(out).withNormals(gone), 0, 1),
            () -> now.altitudes(Probe.primary(), gone, out),
            () -> now.cast(Rays.of(at, gone), hits),
            () -> now.cast(rays, hits.withPoints(gone)),
            () -> now.blocked(Rays.between(gone, at), new boolean[1]),
            () -> now.sweep(ball.withRotations(gone), rays, hits),
            () -> now.sweep(ball, rays, hits.withContactNormals(gone)),
            () -> now.nearest(rays, hits.withNormals(gone)),
            () -> now.contacts(ball, gone, contacts),
            () -> now.contacts(ball, at, contacts.withNormals(gone)),
            () -> now.walk(PERSON, Walker.Bodies.of(at), gone),
            () -> now.move(PERSON, Walker.Bodies.of(gone), at),
            () -> now.move(PERSON, Walker.Bodies.of(at).withNormals(gone), at),
            () -> movers.move(ids, at, gone));
    for (ThrowingCallable call : calls) {
      assertThatIllegalStateException()
          .as("call %d", calls.indexOf(call))
          .isThrownBy(call)
          .withMessage("the vectors' memory is closed");
    }
    assertThat(out).containsExactly(-1);
    assertThat(numbers).containsExactly(-2);
    assertThat(position).containsExactly(1, 0, -8);
  }

  @Test
  void refusesAnotherThreadsMemory() {
    try (Arena arena = Arena.ofConfined()) {
      Vectors mine = Vectors.ofFloats(arena.allocate(JAVA_FLOAT, 3), 0, 12);
      assertThatThrownBy(CompletableFuture.runAsync(() -> now.heights(mine, new float[1]))::join)
          .cause()
          .isInstanceOf(WrongThreadException.class)
          .hasMessageContaining("another thread");
    }
  }
}
