package dev.talus.bench.suite.tick;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.ChildJvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A new process that opens a world and does one job. */
final class NewReader {
  /** Where the probe and the ray go, along both axes. They must meet a mesh there. */
  static final double SPOT = 22;

  enum Job {
    PROBE_AND_RAY,
    PREPARE
  }

  /**
   * What a job cost.
   *
   * @param seconds of CPU on all threads, from the open snapshot on
   * @param megabytes the whole heap that is live afterwards
   */
  record Cost(double seconds, double megabytes) {}

  private NewReader() {}

  static Cost run(Job job, Path world) throws IOException, InterruptedException {
    Process child =
        ChildJvm.of(List.of("-Xmx1g"), NewReader.class, job.name(), world.toString()).start();
    String[] figures = new String(child.getInputStream().readAllBytes(), UTF_8).split(" ", -1);
    if (child.waitFor() != 0) {
      throw new IllegalStateException("the new reader failed");
    }
    return new Cost(Long.parseLong(figures[0]) / 1e3, Long.parseLong(figures[1]) / 1e6);
  }

  public static void main(String[] args) {
    try (World world = World.openReadOnly(Path.of(args[1]));
        Snapshot now = world.snapshot()) {
      Duration before = cpu();
      if (Job.valueOf(args[0]) == Job.PREPARE) {
        now.prepare();
      }
      float top = now.ground(Probe.collisionDown(), SPOT, SPOT);
      float distance = now.cast(SPOT, SPOT, top + 1, 0.01, 0, -1, 2);
      long millis = cpu().minus(before).toMillis();
      if (!(top > now.height(SPOT, SPOT) && distance > 0)) {
        throw new IllegalStateException("the queries met no mesh");
      }
      System.gc();
      long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      System.out.print(millis + " " + heap);
    }
  }

  private static Duration cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
