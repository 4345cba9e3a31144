package dev.talus.proptest.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The warm-up, also of a JVM that cannot count allocations, as one without jdk.management cannot.
 */
@CampaignOnly
class WarmUpTest {
  /** Has C2 come to whatever calls one stage before it comes to the stage, as it may by chance. */
  private static final List<String> FLAGS =
      List.of(
          Jvm.WRITER_FLAGS,
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=CompileThresholdScaling,*LocateStage::multiply*,5.0");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itEndsOnlyWhenTheVectorCodeIsCompiled(boolean canCount) throws IOException {
    World.create(directory, Grid.of(65, 65), edit -> edit.fillHeights(0, 0, 9, 9, 7)).close();
    try (Jvm child = new Jvm(FLAGS, Reader.class, directory, canCount)) {
      assertThat(child.line()).startsWith("vector-");
      // Boxed vectors would take hundreds of bytes for each point.
      assertThat(Long.parseLong(child.line())).as("bytes allocated").isLessThan(Reader.POINTS);
    }
  }

  static final class Reader {
    static final int POINTS = 4096;

    private Reader() {}

    public static void main(String[] args) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      threads.setThreadAllocatedMemoryEnabled(Boolean.parseBoolean(args[1]));
      IO.println(World.kernel());
      threads.setThreadAllocatedMemoryEnabled(true);
      float[] xs = new float[POINTS];
      for (int n = 0; n < POINTS; n++) {
        xs[n] = n % 641 / 10f;
      }
      float[] out = new float[POINTS];
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        // The first batches also link the code around the kernels. Three are too few to warm a
        // stage.
        long least = Long.MAX_VALUE;
        for (int batch = 0; batch < 3; batch++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          now.heights(xs, xs, out);
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        IO.println(least);
      }
    }
  }
}
