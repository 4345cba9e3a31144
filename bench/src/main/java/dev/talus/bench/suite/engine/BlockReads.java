package dev.talus.bench.suite.engine;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.HeightBlock;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Row;
import dev.talus.bench.scene.Noise;
import dev.talus.bench.scene.TemporaryWorlds;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A block of 256 x 256 heights into an array, for each height. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class BlockReads {
  private static final int SIDE = 256;
  private static final Memo<Integer, Snapshot> TERRAINS = new Memo<>(BlockReads::terrain);

  @Param({"EAST_SOUTH", "NORTH_EAST"})
  HeightBlock.Order order;

  private final float[] heights = new float[SIDE * SIDE];
  private Snapshot now;
  private HeightBlock block;

  static List<Row> rows() {
    return List.of(
        Row.time("block", "A height of a block, rows reversed", "BlockReads.read order=EAST_SOUTH"),
        Row.time(
            "block-transposed",
            "A height of a block, axes exchanged",
            "BlockReads.read order=NORTH_EAST"));
  }

  private static Snapshot terrain(int size) {
    return World.open(
            TemporaryWorlds.create(
                Grid.of(size, size),
                edit -> edit.setHeights(0, 0, size, size, Noise.terrain(size))))
        .snapshot();
  }

  @Setup
  public void open() {
    now = TERRAINS.get(2 * SIDE);
    block = now.grid().block(new Area(100, 100, SIDE, SIDE)).withOrder(order).withNoData(0);
  }

  @Benchmark
  @OperationsPerInvocation(SIDE * SIDE)
  public float[] read() {
    block.read(now, heights);
    return heights;
  }
}
