package dev.talus.bench.suite.sql;

import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.World;
import dev.talus.bench.scene.Noise;
import dev.talus.bench.scene.TemporaryWorlds;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.servers.MariaDbServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.MariaDbPoolDataSource;

/** An OpenSimulator region of {@link Noise}, pushed to a throwaway MariaDB through a pool. */
final class SqlScene {
  static final int STROKE_RADIUS = 8;

  private static final Map<Integer, SqlScene> MADE = new HashMap<>();
  private static @Nullable String url;

  final int size;
  final World world;

  /** What {@link SqlTransfer} said of the first push. */
  final String fullPush;

  private final DataSource pool = new MariaDbPoolDataSource(url() + "&maxPoolSize=1");
  private final SqlRegion region;
  private final SplittableRandom random = new SplittableRandom(1);

  private SqlScene(int size) throws IOException, SQLException {
    this.size = size;
    Path directory =
        TemporaryWorlds.create(
            Grid.openSim(size), edit -> edit.setHeights(0, 0, size, size, Noise.terrain(size)));
    region = SqlRegion.of(pool, "noise " + size);
    fullPush = SqlTransfer.inSmallJvm("push", region.id(), directory);
    world = World.open(directory);
  }

  /** Made once, since every benchmark is set up again in every round. */
  static synchronized SqlScene of(int size) throws IOException, SQLException {
    SqlScene scene = MADE.get(size);
    if (scene == null) {
      scene = new SqlScene(size);
      scene.push();
      MADE.put(size, scene);
    }
    return scene;
  }

  /** Starts the server if need be. */
  static synchronized String url() throws IOException, SQLException {
    if (url == null) {
      url = MariaDbServer.started().newDatabase();
    }
    return url;
  }

  String id() {
    return region.id();
  }

  /** Raises the ground somewhere. */
  void stroke() {
    double x = random.nextDouble(STROKE_RADIUS, size - 1 - STROKE_RADIUS);
    double y = random.nextDouble(STROKE_RADIUS, size - 1 - STROKE_RADIUS);
    world.edit(edit -> edit.brushCircle(Brush.raise(1), x, y, STROKE_RADIUS));
  }

  /** Returns how many rows were written. */
  long push() throws IOException {
    return region.push(world, SqlOptions.defaults()).patches();
  }

  /** As a process that has just started would, and which therefore checks the whole world. */
  void pushAfresh() throws IOException {
    SqlRegion.of(pool, id()).push(world, SqlOptions.defaults());
  }

  /** All bytes that the server has received and sent. */
  long traffic() throws SQLException {
    String select =
        "SELECT SUM(variable_value) FROM information_schema.global_status"
            + " WHERE variable_name IN ('BYTES_RECEIVED', 'BYTES_SENT')";
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet sum = statement.executeQuery(select)) {
      sum.next();
      return sum.getLong(1);
    }
  }
}
