package dev.talus.bench.suite.sql;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Requirement;
import dev.talus.bench.harness.Rounds;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Spread;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.peer.OpenSimBlob;
import dev.talus.servers.MariaDbServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** The patch tables on MariaDB, beside OpenSimulator's one blob. */
public final class SqlSuite implements Suite {
  private static final int SIZE = 8192;
  private static final int BLOB_ROUNDS = 3;
  private static final int STROKES_IN_ROUND = 50;
  private static final Requirement MARIADB =
      () ->
          MariaDbServer.isInstalled()
              ? Optional.empty()
              : Optional.of("MariaDB's server is not installed.");

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        Row.cost(
                "save",
                "Saving a stroke on 8192², against 256²",
                "SqlSaves.save size=" + SIZE,
                "SqlSaves.save size=256")
            .atMost(2)
            .needing(MARIADB));
  }

  @Override
  public void printOtherFigures(Targets targets) throws Exception {
    if (!MariaDbServer.isInstalled()) {
      return;
    }
    SqlScene scene = SqlScene.of(SIZE);
    // First, while packets are still small.
    printFullTransfers(scene);
    printAgainstBlob(scene, targets);
    scene.stroke();
    System.out.printf(
        Locale.ROOT,
        "%nA process's first save, which checks the whole world: %.2f s%n",
        secondsOf(scene::pushAfresh));
  }

  private static void printFullTransfers(SqlScene scene) throws IOException, SQLException {
    Path copy = Files.createTempDirectory("talus-bench");
    try {
      String pull = SqlTransfer.inSmallJvm("pull", scene.id(), copy);
      requireEqual(scene.world, copy);
      System.out.println(
          "\n| 8192², 1 MiB packets, 128 MiB heap | Seconds | Patches | Progress reports |");
      System.out.printf(
          Locale.ROOT,
          "|---|--:|--:|--:|%n| Full push | %s |%n| Full pull | %s |%n",
          scene.fullPush,
          pull);
    } finally {
      PathUtils.deleteDirectory(copy);
    }
  }

  private static void requireEqual(World world, Path copy) {
    float[] ours = new float[SIZE];
    float[] theirs = new float[SIZE];
    try (World pulled = World.openReadOnly(copy);
        Snapshot a = world.snapshot();
        Snapshot b = pulled.snapshot()) {
      for (int j = 0; j < SIZE; j++) {
        a.getHeights(0, j, SIZE, 1, ours);
        b.getHeights(0, j, SIZE, 1, theirs);
        if (!Arrays.equals(ours, theirs)) {
          throw new IllegalStateException("the pulled world differs in row " + j);
        }
      }
    }
  }

  /** One rewrite takes seconds, which is too long for {@link Rounds}. */
  private static void printAgainstBlob(SqlScene scene, Targets targets) throws Exception {
    long start = System.nanoTime();
    byte[] blob;
    try (Snapshot now = scene.world.snapshot()) {
      blob = OpenSimBlob.compress(now);
    }
    double compressing = (System.nanoTime() - start) / 1e9;
    double[] saves = new double[BLOB_ROUNDS];
    double[] stores = new double[BLOB_ROUNDS];
    long strokeBytes = 0;
    long blobBytes = 0;
    try (OpenSimBlob peer = new OpenSimBlob(SqlScene.url())) {
      for (int round = 0; round < BLOB_ROUNDS; round++) {
        long before = scene.traffic();
        saves[round] = secondsToSaveAStroke(scene);
        long between = scene.traffic();
        stores[round] = secondsOf(() -> peer.store(blob));
        strokeBytes += between - before;
        blobBytes += scene.traffic() - between;
      }
    }
    double save = Spread.of(Arrays.stream(saves)).median();
    double store = Spread.of(Arrays.stream(stores)).median();
    System.out.printf(
        Locale.ROOT,
        "%n| Saving a stroke of radius %d m on 8192² | Patches | Blob | Ratio |%n",
        SqlScene.STROKE_RADIUS);
    System.out.println("|---|--:|--:|--:|");
    printRow("Milliseconds", 1000 * save, 1000 * (compressing + store));
    printRow("Milliseconds, with the blob already compressed", 1000 * save, 1000 * store);
    printRow(
        "Bytes to and from the server",
        (double) strokeBytes / (BLOB_ROUNDS * STROKES_IN_ROUND),
        (double) blobBytes / BLOB_ROUNDS);
    targets.add(
        "Saving a stroke, against the blob", (compressing + store) / save, Target.atLeast(200));
    targets.add(
        "The blob's traffic, against a stroke's",
        (double) blobBytes * STROKES_IN_ROUND / strokeBytes,
        Target.atLeast(10_000));
  }

  private static double secondsToSaveAStroke(SqlScene scene) throws Exception {
    double seconds = 0;
    for (int n = 0; n < STROKES_IN_ROUND; n++) {
      scene.stroke();
      seconds += secondsOf(scene::push);
    }
    return seconds / STROKES_IN_ROUND;
  }

  private interface Work {
    void run() throws IOException, SQLException;
  }

  private static double secondsOf(Work work) throws IOException, SQLException {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  private static void printRow(String label, double ours, double peer) {
    System.out.printf(
        Locale.ROOT, "| %s | %,.1f | %,.1f | %,.0f |%n", label, ours, peer, peer / ours);
  }
}
