package dev.talus.bench.suite.height;

import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.bench.harness.Allocation;
import dev.talus.bench.harness.Machine;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.peer.CLoop;
import dev.talus.bench.scene.Fixture;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.UtmGrid;
import java.util.List;
import java.util.Locale;

/** Heights, normals and materials of the bare terrain. */
public final class HeightSuite implements Suite {
  private static final String STANDARD = "BatchHeights.talusFloat size=1025";

  @Override
  public String name() {
    return "heights";
  }

  @Override
  public List<Row> rows() {
    boolean avx512 = Machine.usesAvx512();
    Row againstC =
        Row.speedUp("c", "Heights on 1025², against the loop in C", STANDARD, "CHeights.heights")
            .needing(CLoop.GCC);
    return List.of(
        againstLoop("float", 1025, "Float").atLeast(avx512 ? 2.5 : 1.6),
        avx512 ? againstC.atLeast(0.83) : againstC,
        Row.speedUp(
                "jmonkey",
                "Heights on 1025², against jMonkeyEngine",
                STANDARD,
                "JMonkeyHeights.heights")
            .atLeast(30),
        Row.cost(
                "utm",
                "Heights with doubles, 30 m cells, a UTM origin and holes, against the ideal grid",
                "UtmHeights.talus",
                STANDARD)
            .atMost(1.5),
        Row.cost(
            "grown",
            "Heights on a world that has grown to three page files, against one",
            "GrownWorldHeights.talus",
            STANDARD),
        againstLoop("double", 1025, "Double").atLeast(1.8),
        againstLoop("float256", 256, "Float"),
        againstLoop("double256", 256, "Double"),
        Row.speedUp(
                "large",
                "A million heights on 8192², against the hand-written loop",
                "LargeWorldHeights.talus",
                "LargeWorldHeights.loop")
            .atLeast(2.4),
        Row.speedUp(
                "alps",
                "Heights on Mont Blanc, against the hand-written loop",
                "AlpsHeights.talus",
                "AlpsHeights.loop")
            .needing(Fixture.ALPS),
        Row.gain(
                "lattice",
                "A lattice, against a batch of the same points in the same order",
                "LatticeHeights.lattice",
                "LatticeHeights.batch")
            .atLeast(4),
        Row.gain(
                "threads",
                "Two threads on one snapshot, against one",
                "TwoThreads.heights",
                STANDARD)
            .atLeast(1.8),
        Row.cost(
                "single",
                "One height at a time, against plain Java",
                "SingleHeights.talus",
                "SingleHeights.plain")
            .atMost(1.5),
        smallBatches(1),
        smallBatches(16).with(Target.LAST_RELEASE),
        smallBatches(256),
        Row.time("normals", "A normal", "SurfaceQueries.normals"),
        Row.time("materials", "A material", "SurfaceQueries.materials").with(Target.LAST_RELEASE));
  }

  private static Row againstLoop(String key, int size, String type) {
    return Row.speedUp(
        key,
        "Heights on %s², %s, against the hand-written loop"
            .formatted(size, type.toLowerCase(Locale.ROOT)),
        "BatchHeights.talus" + type + " size=" + size,
        "BatchHeights.loop" + type + " size=" + size);
  }

  private static Row smallBatches(int batch) {
    return Row.time(
        "batch" + batch, "A height in batches of " + batch, "SmallBatches.talus batch=" + batch);
  }

  @Override
  public void printOtherFigures(Targets targets) {
    int points = Allocation.POINTS;
    Heightfield terrain = Heightfield.standard();
    Snapshot now = terrain.snapshot;
    UtmGrid utm = new UtmGrid();
    float[] a = new float[points];
    float[] b = new float[points];
    float[] c = new float[points];
    int[] materials = new int[points];
    Lattice overTheBorder = Lattice.of(1000, 1000, 0.9, 0.9, 40, points / 40);
    Allocation table = new Allocation(targets);
    table.print("heights, float", () -> now.heights(terrain.xs, terrain.ys, a, 0, points));
    table.print(
        "heights, double", () -> now.heights(terrain.doubleXs, terrain.doubleYs, a, 0, points));
    table.print("heights, UTM grid", () -> utm.snapshot.heights(utm.xs, utm.ys, a, 0, points));
    table.print("heights, lattice", () -> now.heights(overTheBorder, a));
    table.print("normals", () -> now.normals(terrain.xs, terrain.ys, a, b, c, 0, points));
    table.print("materials", () -> now.materials(terrain.xs, terrain.ys, materials, 0, points));
    table.print("one height", () -> a[0] = now.height(500.5, 500.5));
  }
}
