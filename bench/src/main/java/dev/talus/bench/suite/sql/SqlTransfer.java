package dev.talus.bench.suite.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.World;
import dev.talus.bench.harness.ChildJvm;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.mariadb.jdbc.MariaDbDataSource;

/** A full push or pull, in a new JVM with a heap of 128 MiB. */
final class SqlTransfer {
  private static final String URL_VARIABLE = "TALUS_BENCH_URL";

  private SqlTransfer() {}

  /** Returns cells of a table: the time, the patches, and the reports of progress. */
  static String inSmallJvm(String job, String region, Path world) throws IOException, SQLException {
    ProcessBuilder builder =
        ChildJvm.of(List.of("-Xmx128m"), SqlTransfer.class, job, region, world.toString());
    builder.environment().put(URL_VARIABLE, SqlScene.url());
    Process child = builder.start();
    String cells = new String(child.getInputStream().readAllBytes(), UTF_8);
    if (child.onExit().join().exitValue() != 0) {
      throw new IOException("the full " + job + " failed");
    }
    return cells;
  }

  public static void main(String[] args) throws IOException, SQLException {
    SqlRegion region = SqlRegion.of(new MariaDbDataSource(System.getenv(URL_VARIABLE)), args[1]);
    AtomicLong reports = new AtomicLong();
    SqlOptions options = SqlOptions.defaults().withProgress((_, _) -> reports.incrementAndGet());
    Path directory = Path.of(args[2]);
    long start = System.nanoTime();
    SqlRegion.Result result;
    if (args[0].equals("pull")) {
      result = region.pull(directory, options);
    } else {
      try (World world = World.openReadOnly(directory)) {
        result = region.push(world, options);
      }
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(Locale.ROOT, "%.1f | %d | %d", seconds, result.patches(), reports.get());
  }
}
