package dev.talus.proptest.query.brush;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Area;
import dev.talus.Brush;
import dev.talus.Detail;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Terrain;
import dev.talus.World;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.Landscapes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Brushes where other terrain editors go wrong. */
class BrushCasesTest {
  private static final List<Brush> SHAPERS =
      List.of(
          Brush.raise(3.3),
          Brush.flatten(7).withFalloff(0.4),
          Brush.flatten(),
          Brush.smooth(1),
          Brush.smooth(16).withStrength(0.7));

  @TempDir Path directory;
  private int worlds;

  private void inEdit(Grid grid, Consumer<Edit> check) {
    World.create(directory.resolve("world" + worlds++), grid, check::accept).close();
  }

  private static float[] read(Terrain terrain, int i, int j, int size) {
    float[] heights = new float[size * size];
    terrain.getHeights(i, j, size, size, heights);
    return heights;
  }

  private static float[] rough(int size) {
    Random random = new Random(5);
    float[] heights = new float[size * size];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = random.nextFloat() * 90;
    }
    return heights;
  }

  @Test
  void raisingTheCornerOfFourPagesLeavesNoSeam() {
    try (World world =
            World.create(
                directory,
                Grid.of(257, 257),
                edit ->
                    assertThat(edit.brushBox(Brush.raise(5), 126, 126, 129, 129)).isEqualTo(16));
        Snapshot now = world.snapshot()) {
      for (double x : new double[] {126, Math.nextDown(128.0), 128, 128.5, 129}) {
        for (double y : new double[] {126, Math.nextDown(128.0), 128, 128.5, 129}) {
          assertThat(now.height(x, y)).isEqualTo(5);
        }
      }
      assertThat(List.of(now.height(125.5, 128), now.height(128, 129.5))).containsOnly(2.5f);
    }
  }

  /** Each centre cuts the stroke into other tiles, so the order of the work differs too. */
  @Test
  void aStrokeHasTheSameBitsWhereverPatchesAndPagesEnd() {
    inEdit(
        Grid.of(300, 300).withStep(-2, 0.5),
        edit -> {
          for (Brush brush : SHAPERS) {
            float[] first = null;
            for (int centre : new int[] {56, 64, 110, 128, 147, 256}) {
              edit.setHeights(centre - 40, centre - 40, 81, 81, rough(81));
              edit.brushCircle(brush, -2 * (centre + 0.25), 0.5 * centre, 10);
              float[] shape = read(edit, centre - 40, centre - 40, 81);
              first = first == null ? shape : first;
              assertThat(shape).isEqualTo(first).isNotEqualTo(rough(81));
            }
          }
        });
  }

  /** Lockstep simulations depend on this number: it must not change with the machine or version. */
  @Test
  void theBitsAreTheSameOnEveryMachine() {
    inEdit(
        Grid.of(200, 200).withStep(0.7, -0.3).withOrigin(388_096, 3_948_996),
        edit -> {
          edit.setHeights(0, 0, 200, 200, rough(200));
          for (Brush brush : SHAPERS) {
            edit.brushCircle(brush, 388_180.1, 3_948_960.3, 21.7);
          }
          edit.brushBox(Brush.noise(4, 9, 42).withFalloff(0.5), 388_100, 3_948_900, 388_200, 4e6);
          assertThat(Arrays.hashCode(read(edit, 0, 0, 200))).isEqualTo(1_060_631_265);
        });
  }

  @Test
  void noiseIsBoundedSmoothSeededAndTiedToThePlace() {
    Brush noise = Brush.noise(2, 40, 1);
    float[][] fields = new float[3][];
    Grid grid = Grid.of(200, 200).withFirstIndex(-100, -100);
    inEdit(
        grid,
        edit -> {
          edit.brushBox(noise, -100, -100, 99, 99);
          fields[0] = read(edit, -100, -100, 200);
          edit.brushBox(Brush.set(0), -100, -100, 99, 99);
          edit.brushBox(Brush.noise(2, 40, 2), -100, -100, 99, 99);
          fields[1] = read(edit, -100, -100, 200);
        });
    inEdit(
        Grid.of(200, 200).withOrigin(-100, -100),
        edit -> {
          edit.brushBox(noise, 8, -100, 99, 99);
          edit.brushBox(noise, -100, -100, 7, 99);
          fields[2] = read(edit, 0, 0, 200);
        });
    assertThat(fields[0]).isEqualTo(fields[2]).isNotEqualTo(fields[1]);
    float[] sorted = fields[0].clone();
    Arrays.sort(sorted);
    assertThat(sorted[0]).isBetween(-2f, -1f);
    assertThat(sorted[sorted.length - 1]).isBetween(1f, 2f);
    for (int n = 200; n < sorted.length; n++) {
      assertThat(Math.abs(fields[0][n] - fields[0][n - 200])).isLessThan(0.33f);
    }
  }

  @Test
  void smoothingKeepsASlopeAtTheBorderAndBesideNoData() {
    float[] ramp = new float[20 * 20];
    for (int n = 0; n < ramp.length; n++) {
      ramp[n] = 3 * (n % 20) - 2 * (n / 20);
    }
    inEdit(
        Grid.of(20, 20),
        edit -> {
          edit.setHeights(0, 0, 20, 20, ramp);
          edit.setNoData(5, 5, 2, 3);
          float[] before = read(edit, 0, 0, 20);
          assertThat(edit.brushBox(Brush.smooth(3), -5, -5, 30, 30))
              .isGreaterThanOrEqualTo(20 * 20 - 6);
          assertThat(Landscapes.bits(read(edit, 0, 0, 20))).isEqualTo(Landscapes.bits(before));
        });
  }

  @Test
  void tinyHugeAndStrayStrokesStoreNoNaN() {
    inEdit(
        Grid.of(9, 9).withStep(0.1, 0.1),
        edit -> {
          assertThat(edit.brushCircle(Brush.raise(2), 0.3, 0.7, 0)).isEqualTo(1);
          assertThat(edit.brushCircle(Brush.raise(2), 0.35, 0.7, 0)).isZero();
          assertThat(edit.brushCircle(Brush.raise(2), 0, 0, 0.2)).isEqualTo(6);
          assertThat(edit.brushCircle(Brush.smooth(2), -1e18, 1e18, 5)).isZero();
          assertThat(edit.brushBox(Brush.hole(), 5, 5, 6, 6)).isZero();
          assertThat(List.of(edit.sample(3, 7), edit.sample(0, 0), edit.sample(1, 0)))
              .containsExactly(2f, 2f, 1f);
          edit.brushCircle(Brush.raise(3e38), 0, 0, 1e18);
          edit.brushCircle(Brush.raise(3e38), 0, 0, 1e18);
          SHAPERS.subList(2, 4).forEach(brush -> edit.brushBox(brush, 0, 0, 1, 1));
          assertThat(read(edit, 0, 0, 9)).containsOnly(Float.MAX_VALUE);
        });
  }

  @Test
  void aRefusedCallChangesNothing() {
    try (World other = World.create(directory.resolve("other"), Grid.openSim(10));
        Snapshot foreign = other.snapshot()) {
      inEdit(
          Grid.of(9, 9),
          edit -> {
            List<ThrowingCallable> calls =
                List.of(
                    () -> Brush.raise(Double.NaN),
                    () -> Brush.set(1e39),
                    () -> Brush.paint(65_536),
                    () -> Brush.noise(1, 0, 0),
                    () -> Brush.flatten().withStrength(1.5),
                    () -> Brush.flatten().withHeightRange(2, 1),
                    () -> edit.brushCircle(Brush.raise(1), Double.NaN, 0, 1),
                    () -> edit.brushCircle(Brush.raise(1), 0, 0, -1),
                    () -> edit.brushCircle(Brush.revert(foreign), 0, 0, 5),
                    () -> edit.brushCircle(Brush.raise(1).withLimits(foreign, 1, 1), 0, 0, 5),
                    () -> edit.restore(foreign, new Area(0, 0, 2, 2)));
            calls.forEach(call -> assertThatIllegalArgumentException().isThrownBy(call));
            assertThatThrownBy(() -> edit.paste(foreign, foreign.grid().area(), 0, 0))
                .isInstanceOf(IndexOutOfBoundsException.class);
            assertThat(read(edit, 0, 0, 9)).containsOnly(0);
          });
    }
  }

  @Test
  void aSpikeShowsBeforeAndAfterReopening() {
    Consumer<World> check =
        world -> {
          try (Snapshot now = world.snapshot()) {
            assertThat(now.heightRange()).isEqualTo(new HeightRange(21, 5021));
            assertThat(now.ground(Probe.collisionDown(), 128, 16)).isEqualTo(5021);
            assertThat(now.cast(0, 16, 2521, 1, 0, 0, 300)).isEqualTo(127.5f);
            assertThat(now.land(120, 10, 20)).isEqualTo(5021);
            assertThat(now.mesh(now.grid().area(), Detail.within(100)).vertices()).contains(5021);
          }
        };
    try (World world = World.create(directory, Grid.openSim(256))) {
      try (Snapshot level = world.snapshot()) {
        assertThat(level.cast(0, 16, 2521, 1, 0, 0, 300)).isNaN();
      }
      world.edit(edit -> edit.brushCircle(Brush.raise(5000), 128, 16, 0));
      check.accept(world);
    }
    try (World world = World.openReadOnly(directory)) {
      check.accept(world);
    }
  }

  @Test
  void aCraterStoresOnePageWhateverTheWorldsSize() {
    for (int size : new int[] {257, 8192}) {
      try (World world = World.create(directory.resolve("of" + size), Grid.openSim(size))) {
        world.edit(edit -> edit.brushCircle(Brush.lower(3), 60, 60, 4));
        try (Snapshot now = world.snapshot()) {
          assertThat(now.storedPages()).isEqualTo(1);
        }
      }
    }
  }

  @Test
  void undoingAllOfAHugeWorldStoresOnlyWhatHadChanged() {
    try (World world = World.create(directory, Grid.activeWorlds());
        Snapshot before = world.snapshot()) {
      world.edit(
          edit -> {
            edit.brushCircle(Brush.raise(5), 0, 0, 50);
            edit.brushCircle(Brush.hole(), 90_000, -70_000, 30);
          });
      world.edit(edit -> edit.restore(before, edit.grid().area()));
      try (Snapshot now = world.snapshot()) {
        assertThat(now.writtenArea()).isEmpty();
        assertThat(now.storedPages()).isEqualTo(2);
      }
    }
  }

  @Test
  @CampaignOnly
  void brushesCoverAWorldThatTheHeapCannotHold() throws IOException {
    int size = 8192;
    try (Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS, "-Xmx64m"), Child.class, directory, size)) {
      assertThat(child.line())
          .isEqualTo("%s pages, 23.0 to 24.0, 24.0 at a corner of four", size / 128 * size / 128);
    }
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      int size = Integer.parseInt(args[1]);
      int middle = size / 2;
      try (World world = World.create(Path.of(args[0]), Grid.openSim(size))) {
        world.edit(
            edit -> {
              edit.brushBox(Brush.raise(2), 0, 0, size - 1, size - 1);
              edit.brushCircle(Brush.raise(9), middle, middle, 0);
              edit.brushBox(Brush.smooth(1), 0, 0, size - 1, size - 1);
            });
        try (Snapshot now = world.snapshot()) {
          HeightRange range = now.heightRange();
          System.out.printf(
              "%s pages, %s to %s, %s at a corner of four%n",
              now.storedPages(), range.min(), range.max(), now.height(middle - 1, middle - 1));
        }
      }
    }
  }

  @Test
  void aPasteBetweenCellsOfDifferentSizesIsRefused() {
    try (World coarse =
            World.create(
                directory.resolve("coarse"), Grid.of(9, 9).withStep(1, 2).withDefaultHeight(7));
        Snapshot source = coarse.snapshot();
        World fine = World.create(directory.resolve("fine"), Grid.of(9, 9))) {
      fine.edit(
          edit -> {
            assertThatIllegalArgumentException()
                .isThrownBy(() -> edit.paste(source, new Area(0, 0, 3, 3), 0, 0))
                .withMessageContaining("cells of 1.0 x 2.0 m");
            assertThat(read(edit, 0, 0, 9)).containsOnly(0);
          });
    }
  }
}
