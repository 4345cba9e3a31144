package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.internal.probe.GroundProbes;
import dev.talus.internal.surface.Surface;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Vector, scalar and single queries return the same bits, at every vector width. The warm-up ends
 * only when C2 has compiled every stage, so it is the compiled code that is compared.
 */
@Campaign
class SameBitsTest {
  private static final int WORLDS = Effort.size(12, 40);
  private static final int POINTS = 5000;

  @TempDir static Path worlds;
  private static long expectedDigest;

  @Property(seed = "4", tries = 40)
  void everyWayOfAskingGivesTheSameBits(@ForAll long seed) throws IOException {
    World.warmUp();
    try (Scratch scratch = new Scratch()) {
      createRandomWorld(scratch.path(), seed);
      long before = Surface.vectorPoints();
      compareAllWays(scratch.path(), seed);
      assertThat(Surface.vectorPoints() - before)
          .as("points answered by vector code")
          .isGreaterThan(POINTS);
    }
  }

  @BeforeAll
  static void createWorldsForOtherJvms() {
    World.warmUp();
    for (int n = 0; n < WORLDS; n++) {
      createRandomWorld(worlds.resolve("w" + n), n);
      RandomTown town = new RandomTown(n, 0);
      World.create(worlds.resolve("t" + n), town.grid, town::build).close();
    }
    expectedDigest = compareOnAll(worlds, WORLDS);
  }

  @Test
  @EnabledIfSystemProperty(named = "os.arch", matches = "amd64|x86_64")
  @CampaignOnly
  void underAvx2() throws IOException {
    assertVectorChild("-XX:UseAVX=2", "vector-256");
  }

  @Test
  @CampaignOnly
  void at128Bits() throws IOException {
    assertVectorChild("-XX:MaxVectorSize=16", "vector-128");
  }

  private static void assertVectorChild(String flag, String kernel) throws IOException {
    try (Jvm child =
        new Jvm(List.of("--add-modules=jdk.incubator.vector", flag), Child.class, worlds, WORLDS)) {
      assertThat(child.line()).as(child.errors()).isEqualTo(kernel);
      assertThat(Long.parseLong(child.line())).isEqualTo(expectedDigest);
      assertThat(Long.parseLong(child.line()))
          .as("points answered by vector code")
          .isGreaterThan((long) WORLDS * POINTS);
      assertThat(Long.parseLong(child.line())).as("probes by vector code").isGreaterThan(POINTS);
    }
  }

  @Test
  void withoutTheVectorModuleTheScalarTwinRunsAndSaysSoOnce() throws IOException {
    assertScalarChild(List.of(), "--add-modules=jdk.incubator.vector");
  }

  @Test
  @CampaignOnly
  void withoutC2TheScalarTwinRunsAndSaysSoOnce() throws IOException {
    assertScalarChild(
        List.of("--add-modules=jdk.incubator.vector", "-XX:TieredStopAtLevel=1"), "C2");
  }

  private static void assertScalarChild(List<String> flags, String reason) throws IOException {
    try (Jvm child = new Jvm(flags, Child.class, worlds, WORLDS)) {
      assertThat(child.line()).isEqualTo("scalar");
      assertThat(Long.parseLong(child.line())).isEqualTo(expectedDigest);
      assertThat(List.of(child.line(), child.line())).containsOnly("0");
      assertThat(child.errors()).containsOnlyOnce("scalar kernels").contains(reason);
    }
  }

  @Test
  @CampaignOnly
  void theScalarTwinAnswersUntilTheKernelsAreWarmWithoutBeingAsked() throws IOException {
    try (Jvm child =
        new Jvm(
            List.of("--add-modules=jdk.incubator.vector"), ColdChild.class, worlds.resolve("w0"))) {
      assertThat(child.line()).isEqualTo("the first batch was scalar");
      assertThat(child.line()).isEqualTo("a later batch was vector");
    }
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      // No warmUp(): what kernel() names must be what answers from then on.
      System.out.println(World.kernel());
      System.out.println(compareOnAll(Path.of(args[0]), Integer.parseInt(args[1])));
      System.out.println(Surface.vectorPoints());
      System.out.println(GroundProbes.vectorProbes());
    }
  }

  static final class ColdChild {
    private ColdChild() {}

    public static void main(String[] args) throws InterruptedException {
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        double[] xs = Landscapes.xs(new Random(1), now.grid(), 64);
        double[] ys = Landscapes.ys(new Random(2), now.grid(), 64);
        now.heights(xs, ys, new float[64]);
        System.out.println(
            "the first batch was " + (Surface.vectorPoints() == 0 ? "scalar" : "vector"));
        while (Surface.vectorPoints() == 0) {
          Thread.sleep(10);
          now.heights(xs, ys, new float[64]);
        }
        System.out.println("a later batch was vector");
      }
    }
  }

  /** Every third world is too large for one leaf of the page directory, and mostly unwritten. */
  private static void createRandomWorld(Path path, long seed) {
    Random random = new Random(seed * 31 + 7);
    Reference model = new Reference(Landscapes.grid(random));
    Grid part = model.grid;
    Grid grid = part;
    if (seed % 3 == 0) {
      grid =
          Grid.of(5000, 5000)
              .withFirstIndex(
                  Math.min(part.firstI(), 3_995_001),
                  Math.clamp(part.firstJ() - 3150, -4_000_000, 3_995_001))
              .withStep(part.stepX(), part.stepY())
              .withOrigin(part.originX(), part.originY())
              .withFold(part.fold());
    }
    World.create(path, grid, edit -> Landscapes.roughen(random, edit, model)).close();
  }

  private static long compareOnAll(Path worlds, int count) {
    long digest = 0;
    for (int n = 0; n < count; n++) {
      digest = digest * 1_000_003 + compareAllWays(worlds.resolve("w" + n), n);
      digest = digest * 1_000_003 + compareProbes(worlds.resolve("t" + n), n);
    }
    return digest;
  }

  /** Batched and single probes, in every mode. Returns a digest of the answers. */
  private static long compareProbes(Path path, long seed) {
    RandomTown town = new RandomTown(seed, 700);
    long digest = 0;
    try (World world = World.openReadOnly(path);
        Snapshot now = world.snapshot()) {
      float[] xs = narrow(town.xs);
      float[] ys = narrow(town.ys);
      for (Probe.Mode mode : Probe.Mode.values()) {
        Probe probe = town.probe.withMode(mode);
        float[] batched = new float[xs.length];
        float[] singly = new float[xs.length];
        now.ground(probe, xs, ys, town.zs, batched);
        for (int k = 0; k < xs.length; k++) {
          singly[k] = now.ground(probe, town.xs[k], town.ys[k], town.zs[k]);
        }
        assertThat(Landscapes.bits(batched)).as("%s", probe).isEqualTo(Landscapes.bits(singly));
        digest = digest * 31 + Arrays.hashCode(Landscapes.bits(batched));
      }
    }
    return digest;
  }

  /** Returns a digest of the answers. */
  private static long compareAllWays(Path path, long seed) {
    Random random = new Random(seed * 31 + 7);
    Grid grid = Landscapes.grid(random);
    try (World world = World.openReadOnly(path);
        Snapshot now = world.snapshot()) {
      double[] xs = Landscapes.xs(random, grid, POINTS);
      double[] ys = Landscapes.ys(random, grid, POINTS);
      long digest = assertSame("doubles", Answers.batched(now, xs, ys), now, xs, ys);

      float[] narrowXs = narrow(xs);
      float[] narrowYs = narrow(ys);
      Answers floats = Answers.batched(now, narrowXs, narrowYs, random.nextInt(POINTS));
      digest += assertSame("floats", floats, now, xs, ys);
      digest += assertSame("packed", Answers.packed(now, narrowXs, narrowYs), now, xs, ys);
      now.heights(narrowXs, narrowYs, narrowXs);
      assertThat(Landscapes.bits(narrowXs))
          .as("answers over their positions")
          .isEqualTo(Landscapes.bits(floats.heights));

      return digest + compareLattice(random, grid, now);
    }
  }

  /** Also rounds the doubles, so that both arrays hold the same positions. */
  private static float[] narrow(double[] positions) {
    float[] narrow = new float[positions.length];
    for (int k = 0; k < narrow.length; k++) {
      narrow[k] = (float) positions[k];
      positions[k] = narrow[k];
    }
    return narrow;
  }

  /** In cells, either way: up to a little more than a dense lattice has. */
  private static double spacing(Random random) {
    return random.nextBoolean() ? random.nextInt(-4, 5) / 2.0 : random.nextDouble(-2.2, 2.2);
  }

  private static long compareLattice(Random random, Grid grid, Snapshot now) {
    int columns = random.nextInt(1, 700);
    int rows = random.nextInt(1, 40);
    double across = spacing(random);
    double along = random.nextBoolean() ? spacing(random) : -(double) grid.rows() / rows;
    double x =
        grid.x(across > 0 ? grid.firstI() - 1 : Math.min(grid.lastI() + 1, grid.firstI() + 300));
    // Just before the first page's border, so that rows cross it.
    int before = Math.min(grid.lastJ(), grid.firstJ() + 125);
    double y = grid.y(along > 0 ? before : random.nextBoolean() ? grid.lastJ() : before + 6);
    double dx = grid.stepX() * across;
    double dy = grid.stepY() * along;
    double[] xs = new double[columns * rows];
    double[] ys = new double[xs.length];
    for (int k = 0; k < xs.length; k++) {
      int row = k / columns;
      xs[k] = x + (k % columns) * dx;
      ys[k] = y + row * dy;
    }
    return assertSame(
        "a lattice", Answers.batched(now, Lattice.of(x, y, dx, dy, columns, rows)), now, xs, ys);
  }

  private static long assertSame(
      String how, Answers batch, Snapshot now, double[] xs, double[] ys) {
    int[] bits = batch.bits();
    int wrong = Arrays.mismatch(bits, Answers.singly(now, xs, ys).bits());
    int k = Math.floorMod(wrong, xs.length);
    assertThat(wrong).as("%s on %s at %s, %s", how, now.grid(), xs[k], ys[k]).isEqualTo(-1);
    return Arrays.hashCode(bits);
  }
}
