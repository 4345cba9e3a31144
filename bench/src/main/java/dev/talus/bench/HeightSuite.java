package dev.talus.bench;

import dev.talus.Lattice;
import dev.talus.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Heights, normals and materials of the bare terrain. */
final class HeightSuite implements Suite {
  private static final String STANDARD = "Scattered.talusFloat size=1025";

  @Override
  public String name() {
    return "heights";
  }

  @Override
  public List<Ratio> ratios() {
    List<Ratio> ratios =
        new ArrayList<>(
            List.of(
                scattered(1025, "Float", "2.5x"),
                new Ratio(
                    "Heights on 1025², float, against jMonkeyEngine",
                    STANDARD,
                    "JMonkey.getHeight",
                    "30x"),
                scattered(1025, "Double", "1.8x"),
                scattered(256, "Float", ""),
                scattered(256, "Double", ""),
                new Ratio(
                    "A million heights on 8192², against the hand-written loop",
                    "Million.talus",
                    "Million.loop",
                    "2.5x"),
                new Ratio(
                    "A lattice, against scattered points", "OtherQueries.lattice", STANDARD, "4x"),
                new Ratio(
                    "One height at a time, against plain Java",
                    "Single.talus",
                    "Single.plain",
                    "1x"),
                new Ratio("Two threads, against one", "TwoThreads.heights", STANDARD, "1.8x")));
    if (CLoop.isAvailable()) {
      ratios.add(
          2,
          new Ratio(
              "Heights on 1025², float, against C with AVX-512",
              STANDARD,
              "CLoop.heights",
              "0.83x"));
    }
    return ratios;
  }

  private static Ratio scattered(int size, String type, String target) {
    return new Ratio(
        "Heights on %s², %s, against the hand-written loop"
            .formatted(size, type.toLowerCase(Locale.ROOT)),
        "Scattered.talus" + type + " size=" + size,
        "Scattered.loop" + type + " size=" + size,
        target);
  }

  @Override
  public List<String> alone() {
    return List.of(
        "SmallBatches.talus batch=1",
        "SmallBatches.talus batch=16",
        "SmallBatches.talus batch=256",
        "OtherQueries.normals",
        "OtherQueries.materials");
  }

  @Override
  public void printOtherFigures() {
    int points = Allocation.POINTS;
    Scene scene = Scene.of(1025);
    Snapshot now = scene.snapshot;
    float[] a = new float[points];
    float[] b = new float[points];
    float[] c = new float[points];
    int[] materials = new int[points];
    Lattice overTheBorder = Lattice.of(1000, 1000, 0.9, 0.9, 40, points / 40);
    Allocation.printHeader();
    Allocation.print("heights, float", () -> now.heights(scene.xs, scene.ys, a, 0, points));
    Allocation.print(
        "heights, double", () -> now.heights(scene.wideXs, scene.wideYs, a, 0, points));
    Allocation.print("heights, lattice", () -> now.heights(overTheBorder, a));
    Allocation.print("normals", () -> now.normals(scene.xs, scene.ys, a, b, c, 0, points));
    Allocation.print("materials", () -> now.materials(scene.xs, scene.ys, materials, 0, points));
    Allocation.print("one height", () -> a[0] = now.height(500.5, 500.5));
  }
}
