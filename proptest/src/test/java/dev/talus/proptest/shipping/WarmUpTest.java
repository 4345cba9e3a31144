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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The warm-up of a JVM that cannot count allocations, as one without jdk.management cannot. */
@CampaignOnly
class WarmUpTest {
  @TempDir Path directory;

  @Test
  void itEndsOnlyWhenTheVectorCodeIsCompiled() throws IOException {
    World.create(directory, Grid.of(65, 65), edit -> edit.fillHeights(0, 0, 9, 9, 7)).close();
    try (Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS), Reader.class, directory)) {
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
      threads.setThreadAllocatedMemoryEnabled(false);
      IO.println(World.kernel());
      threads.setThreadAllocatedMemoryEnabled(true);
      float[] xs = new float[POINTS];
      for (int n = 0; n < POINTS; n++) {
        xs[n] = n % 641 / 10f;
      }
      float[] out = new float[POINTS];
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        now.heights(xs, xs, out);
        long before = threads.getCurrentThreadAllocatedBytes();
        now.heights(xs, xs, out);
        IO.println(threads.getCurrentThreadAllocatedBytes() - before);
      }
    }
  }
}
