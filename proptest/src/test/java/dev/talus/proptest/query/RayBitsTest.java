package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.internal.ray.Raycaster;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Rays, walks and moves give the same bits at every vector width, in scalar code, and on many
 * threads.
 */
class RayBitsTest {
  private static final int TOWNS = 12;
  private static final int RAYS = 10_000;
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  @TempDir static Path worlds;
  private static String expected;

  @BeforeAll
  static void answerWithTheWidestVectors() {
    VectorCode.require();
    for (int n = 0; n < TOWNS; n++) {
      RandomTown town = new RandomTown(n, 0);
      World.create(worlds.resolve("t" + n), town.grid, town::build).close();
    }
    long before = Raycaster.vectorNodes();
    expected = digests(worlds);
    assertThat(Raycaster.vectorNodes() - before)
        .as("BVH nodes tested by vector code")
        .isGreaterThan(RAYS);
  }

  @Test
  void inScalarCode() throws IOException {
    assertChild("scalar", List.of());
  }

  @Test
  @CampaignOnly
  void at128Bits() throws IOException {
    assertChild("vector-128", List.of(VECTORS, "-XX:MaxVectorSize=16"));
  }

  @Test
  @EnabledIfSystemProperty(named = "os.arch", matches = "amd64|x86_64")
  @CampaignOnly
  void underAvx2() throws IOException {
    assertChild("vector-256", List.of(VECTORS, "-XX:UseAVX=2"));
  }

  @Test
  void onThreadsThatRaceToIndexOneSnapshot() {
    try (World world = World.openReadOnly(worlds.resolve("t0"));
        Snapshot now = world.snapshot()) {
      int[] digests = IntStream.range(0, 8).parallel().map(_ -> digest(now, 0)).toArray();
      assertThat(digests).containsOnly(digest(now, 0));
    }
  }

  private static void assertChild(String kernel, List<String> flags) throws IOException {
    try (Jvm child = new Jvm(flags, Child.class, worlds)) {
      assertThat(child.line()).isEqualTo(kernel);
      assertThat(child.line()).isEqualTo(expected);
      long nodes = Long.parseLong(child.line());
      if (kernel.equals("scalar")) {
        assertThat(nodes).isZero();
      } else {
        assertThat(nodes).as("BVH nodes tested by vector code").isGreaterThan(RAYS);
      }
    }
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      World.warmUp();
      System.out.println(World.kernel());
      System.out.println(digests(Path.of(args[0])));
      System.out.println(Raycaster.vectorNodes());
    }
  }

  private static String digests(Path worlds) {
    int[] digests = new int[TOWNS];
    for (int n = 0; n < TOWNS; n++) {
      try (World world = World.openReadOnly(worlds.resolve("t" + n));
          Snapshot now = world.snapshot()) {
        digests[n] = digest(now, n);
      }
    }
    return Arrays.toString(digests);
  }

  private static int digest(Snapshot now, long seed) {
    RandomTown town = new RandomTown(seed, 500);
    int rays = RayTest.through(town, RAYS).cast(now, Rays.Target.BOTH).digest();
    Walker walker = town.someWalker();
    double[] dxs = town.random.doubles(town.xs.length, -3, 3).toArray();
    double[] dys = town.random.doubles(town.xs.length, -3, 3).toArray();
    int last = town.xs.length - 1;
    Stroll alone =
        Stroll.at(town.xs[last], town.ys[last], town.zs[last])
            .by(now, walker, dxs[last], dys[last]);
    now.walk(walker, Walker.Bodies.of(town.xs, town.ys, town.zs), dxs, dys);
    assertThat(List.of(town.xs[last], town.ys[last], town.zs[last]))
        .isEqualTo(List.of(alone.x(), alone.y(), alone.z()));
    int walks = Arrays.deepHashCode(new Object[] {town.xs, town.ys, town.zs});
    double[] dzs = town.random.doubles(town.xs.length, -3, 3).toArray();
    now.move(walker, Walker.Bodies.of(town.xs, town.ys, town.zs), dys, dxs, dzs);
    return Arrays.deepHashCode(new Object[] {rays, walks, town.xs, town.ys, town.zs});
  }
}
