package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.talus.Area;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.HeightBlock;
import dev.talus.HeightBlock.Order;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Blocks against samples that are sorted by their positions, and folds against the surface. */
@Campaign
class HeightBlockTest {
  private static final float UNTOUCHED = 12_345;

  private record Sample(int i, int j) {}

  @Property(seed = "17", tries = 20, shrinking = ShrinkingMode.OFF)
  void aBlockHoldsTheSamplesInItsOrder(@ForAll long seed) throws IOException {
    Random random = new Random(seed * 31 + 17);
    Reference model = new Reference(Landscapes.grid(random));
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path(), model.grid, edit -> Landscapes.roughen(random, edit, model));
        Snapshot now = world.snapshot()) {
      for (int n = 0; n < 3; n++) {
        for (Order order : Order.values()) {
          checkBlock(random, now, model, order);
        }
      }
    }
  }

  private static void checkBlock(Random random, Snapshot now, Reference model, Order order) {
    Grid grid = model.grid;
    Area area =
        new Area(
            random.nextInt(grid.firstI() - 20, grid.lastI() + 5),
            random.nextInt(grid.firstJ() - 20, grid.lastJ() + 5),
            random.nextInt(1, 50),
            random.nextInt(1, 50));
    float noData = random.nextBoolean() ? Float.NaN : Float.MAX_VALUE;
    HeightBlock block = grid.block(area).withOrder(order).withNoData(noData);
    boolean clamp = grid.clamps();
    if (random.nextBoolean()) {
      clamp = !clamp;
      block = block.withClamp(clamp);
    }
    int columns = order.name().matches("(EAST|WEST)_.*") ? area.columns() : area.rows();
    int stride = columns + random.nextInt(3);
    block = stride == columns ? block : block.withStride(stride);
    List<Sample> samples = sorted(grid, area, order);
    assertThat(block.columns()).isEqualTo(columns);
    assertThat(block.rows()).isEqualTo(samples.size() / columns);

    float[] expected = new float[(block.rows() - 1) * stride + columns];
    Arrays.fill(expected, UNTOUCHED);
    List<Sample> named = new ArrayList<>();
    for (int n = 0; n < samples.size(); n++) {
      Sample sample = samples.get(n);
      int i = Math.clamp(sample.i, grid.firstI(), grid.lastI());
      int j = Math.clamp(sample.j, grid.firstJ(), grid.lastJ());
      float height = model.heights[model.sample(i, j)];
      boolean known = !Float.isNaN(height) && (clamp || sample.equals(new Sample(i, j)));
      expected[n / columns * stride + n % columns] = known ? height : noData;
      named.add(new Sample(block.i(n % columns, n / columns), block.j(n % columns, n / columns)));
    }
    assertThat(named.equals(samples)).as("the indices of %s in %s", area, order).isTrue();
    float[] read = read(random, now, block, expected.length);
    assertThat(Arrays.mismatch(read, expected))
        .as("%s in %s of %s", area, order, grid)
        .isEqualTo(-1);

    boolean padded = area.i() < grid.firstI() || area.j() + area.rows() > grid.lastJ() + 1;
    Coverage.atLeast(20, "padded blocks", padded);
    Coverage.atLeast(20, "rough blocks", Math.abs(read[0] - read[read.length - 1]) > 1e-3);
  }

  private static List<Sample> sorted(Grid grid, Area area, Order order) {
    List<Sample> samples = new ArrayList<>();
    for (int n = 0; n < area.columns() * area.rows(); n++) {
      samples.add(new Sample(area.i() + n % area.columns(), area.j() + n / area.columns()));
    }
    String[] directions = order.name().split("_", -1);
    samples.sort(towards(grid, directions[1]).thenComparing(towards(grid, directions[0])));
    return samples;
  }

  private static Comparator<Sample> towards(Grid grid, String direction) {
    return Comparator.comparingDouble(
        sample ->
            switch (direction) {
              case "EAST" -> grid.x(sample.i);
              case "WEST" -> -grid.x(sample.i);
              case "NORTH" -> grid.y(sample.j);
              default -> -grid.y(sample.j);
            });
  }

  /** Through one of the kinds of buffer, each with no room to spare. */
  private static float[] read(Random random, Snapshot now, HeightBlock block, int length) {
    float[] out = new float[length];
    Arrays.fill(out, UNTOUCHED);
    int kind = random.nextInt(5);
    if (kind == 0) {
      block.read(now, out);
    } else if (kind == 1) {
      MemorySegment odd = Arena.ofAuto().allocate(4L * length + 1).asSlice(1);
      block.read(now, odd.copyFrom(MemorySegment.ofArray(out)));
      return odd.toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
    } else {
      ByteBuffer bytes =
          kind == 2
              ? ByteBuffer.allocate(4 * length + 8)
              : ByteBuffer.allocateDirect(4 * length + 8);
      bytes.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      FloatBuffer buffer = kind == 3 ? FloatBuffer.allocate(length + 2) : bytes.asFloatBuffer();
      block.read(now, buffer.put(2, out).position(2));
      buffer.get(out);
    }
    return out;
  }

  /** A cell's middle lies on its fold, so its height is the mean of that diagonal's ends. */
  @Example
  void everyFoldInEveryOrderGivesTheGroundsHeight() throws IOException {
    Random random = new Random(17);
    float[] rough = new float[7 * 7];
    for (int n = 0; n < rough.length; n++) {
      rough[n] = random.nextFloat(100);
    }
    for (Fold fold : Fold.values()) {
      for (int signs = 0; signs < 4; signs++) {
        Grid grid =
            Grid.of(7, 7)
                .withFirstIndex(-3, -2 - signs / 2)
                .withStep(signs % 2 == 0 ? 2 : -2, signs < 2 ? 3 : -3)
                .withFold(fold);
        try (Scratch scratch = new Scratch();
            World world =
                World.create(
                    scratch.path(), grid, edit -> edit.setHeights(-3, grid.firstJ(), 7, 7, rough));
            Snapshot now = world.snapshot()) {
          for (Order order : Order.values()) {
            for (int n = 0; n < 8; n++) {
              Area area = new Area(-2 + n % 2, -1, 3 + n / 2 % 2, 3 + n / 4);
              checkFolds(now, grid.block(area).withOrder(order));
            }
          }
        }
      }
    }
  }

  private static void checkFolds(Snapshot now, HeightBlock block) {
    Grid grid = now.grid();
    int columns = block.columns();
    float[] heights = new float[columns * block.rows()];
    block.read(now, heights);
    for (int row = 0; row < block.rows() - 1; row++) {
      for (int column = 0; column < columns - 1; column++) {
        int at = row * columns + column;
        float ends =
            block.fold(column, row) == Fold.MAIN
                ? heights[at] + heights[at + columns + 1]
                : heights[at + 1] + heights[at + columns];
        double x = (grid.x(block.i(column, row)) + grid.x(block.i(column + 1, row + 1))) / 2;
        double y = (grid.y(block.j(column, row)) + grid.y(block.j(column + 1, row + 1))) / 2;
        assertThat(Math.abs(now.height(x, y) - ends / 2) < 1e-4).as(grid::toString).isTrue();
      }
    }
  }

  @Example
  void whatDoesNotFitIsRefusedAndNothingIsWritten() throws IOException {
    Grid grid = Grid.openSim(16);
    HeightBlock block = grid.block(new Area(0, 0, 3, 2));
    float[] out = new float[6];
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), grid)) {
      Snapshot now = world.snapshot();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> block.withStride(4).read(now, out))
          .withMessageContaining("need 7 floats, but there is room for 6");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> block.withStride(2).read(now, out))
          .withMessageContaining("less than a row of 3");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> block.read(now, FloatBuffer.wrap(out).asReadOnlyBuffer()));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> grid.withStep(-1, 1).block(new Area(0, 0, 3, 2)).read(now, out));
      assertThatIllegalArgumentException().isThrownBy(() -> block.withStride(0));
      assertThatIllegalArgumentException().isThrownBy(() -> grid.block(new Area(0, 0, -1, 2)));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> grid.block(new Area(Integer.MAX_VALUE, 0, 2, 2)));
      grid.block(new Area(0, 0, 0, 5)).read(now, out);
      now.close();
      assertThatIllegalStateException().isThrownBy(() -> block.read(now, out));
      assertThat(out).containsOnly(0);
    }
  }
}
