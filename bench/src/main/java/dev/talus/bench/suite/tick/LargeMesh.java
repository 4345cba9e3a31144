package dev.talus.bench.suite.tick;

import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.TemporaryWorlds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A new process's first probe and ray on a mesh of a million triangles. It uses only what version
 * 0.1.0 has, and has a {@code main} so that it can run alone on that version's classes.
 */
public final class LargeMesh {
  private static final int CELLS = 708;
  private static final Target TENTH = new Target("a tenth of version 0.1.0's", null);

  private LargeMesh() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    print(new Targets());
  }

  static void print(Targets targets) throws IOException, InterruptedException {
    Path world =
        TemporaryWorlds.create(
            Grid.of(257, 257), edit -> edit.place(Placement.of(hills()).at(0, 0, 30)));
    NewReader.Cost cost = NewReader.run(NewReader.Job.PROBE_AND_RAY, world);
    System.out.printf(
        Locale.ROOT,
        "%nA new process's first probe and ray on a mesh of a million triangles take %.2f s of CPU,"
            + " and leave %.1f MB of heap in use.%n",
        cost.seconds(),
        cost.megabytes());
    targets.add("First probe and ray on a million triangles, s of CPU", cost.seconds(), TENTH);
    targets.add("First probe and ray on a million triangles, MB of heap", cost.megabytes(), TENTH);
  }

  private static Mesh hills() {
    int side = CELLS + 1;
    double[] vertices = new double[3 * side * side];
    for (int n = 0; n < side * side; n++) {
      int column = n % side;
      int row = n / side;
      vertices[3 * n] = column / 4.0;
      vertices[3 * n + 1] = row / 4.0;
      vertices[3 * n + 2] = 3 * Math.sin(column / 17.0) * Math.cos(row / 23.0);
    }
    int[] triangles =
        IntStream.range(0, CELLS * CELLS)
            .map(cell -> cell + cell / CELLS)
            .flatMap(n -> IntStream.of(n, n + 1, n + side + 1, n, n + side + 1, n + side))
            .toArray();
    return Mesh.of(vertices, triangles);
  }
}
