package com.example.crowd;

import dev.talus.Brush;
import dev.talus.World;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The second process: it raises and digs the ground ten times a second, while its parent lives. */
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
        Brush brush = Brush.raise(random.nextDouble(-1, 1));
        double x = random.nextDouble(Valley.METRES);
        double y = random.nextDouble(Valley.METRES);
        world.edit(edit -> edit.brushCircle(brush, x, y, 15));
        Thread.sleep(100);
      }
    }
  }
}
