package com.example.crowd;

import dev.talus.Brush;
import dev.talus.World;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The second process: it digs ten craters a second, while its parent lives. */
public final class Terraformer {
  private Terraformer() {}

  static Process start(Path world) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Terraformer.class.getName(),
            world.toString()));
    return new ProcessBuilder(command).inheritIO().start();
  }

  public static void main(String[] args) throws InterruptedException {
    ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
    SplittableRandom random = new SplittableRandom();
    try (World world = World.open(Path.of(args[0]))) {
      while (parent.isAlive()) {
        Brush crater = Brush.raise(-random.nextDouble(0.5, 1.5));
        double x = random.nextDouble(Valley.METRES);
        double y = random.nextDouble(Valley.METRES);
        // Every process sees it at once, and nobody waits for the disk.
        world.publish(edit -> edit.brushCircle(crater, x, y, 5));
        Thread.sleep(100);
      }
    }
  }
}
