package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
  @TempDir Path folder;
  private Path world;
  private Path copy;
  private Path file;

  @BeforeEach
  void makeAWorld() {
    world = folder.resolve("world");
    copy = folder.resolve("copy");
    file = folder.resolve("Open Sim #1.db");
    talus("create", world, "--preset", "opensim", "--size", "256").succeeded();
    set(world, 30);
  }

  private static void set(Path world, int height) {
    talus("edit", world, "set", "--box", "20,20,40,24", "--value", height).succeeded();
  }

  private static String height(Path world) {
    return piped("22,22", "height", world).succeeded().replaceAll("(?s).*,|\\.0\n|\n", "");
  }

  private Run sql(Object... args) {
    return talus(
        Stream.of(List.of("sql"), List.of(args), List.of("--url", "jdbc:sqlite:" + file))
            .flatMap(List::stream)
            .toArray());
  }

  private void makeOpenSimulatorsTable() throws SQLException {
    execute("CREATE TABLE terrain (RegionUUID, Revision, Heightfield)");
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Test
  void carriesTheTownUnlessAFollowerHasItsOwn() throws IOException {
    Path mesh = Files.writeString(folder.resolve("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3");
    talus("place", world, mesh).succeeded();
    assertThat(sql("push", world, "--region", "a").succeeded())
        .startsWith("pushed 2 patches and 1 placement: ");
    assertThat(sql("follow", copy, "--region", "a", "--once").succeeded()).contains("1 placement");
    talus("move", copy, 1, "--at", "5,5").succeeded();
    Run own = sql("follow", copy, "--region", "a", "--once");
    assertThat(own.succeeded()).startsWith("pulled 0 patches: ");
    assertThat(own.err()).contains("a town of its own");
  }

  @Test
  void pushesPullsAndFollows() {
    assertThat(sql("push", world, "--region", "a';b").succeeded())
        .isEqualTo("pushed 2 patches: version 1 of region 'a';b' is revision 1 of the world\n");
    assertThat(sql("push", world, "--region", "a';b").succeeded()).startsWith("pushed 0 patches");
    sql("pull", copy, "--region", "a';b").succeeded();
    assertThat(height(copy)).isEqualTo("30");

    set(world, 40);
    sql("push", world, "--region", "a';b").succeeded();
    sql("push", copy, "--region", "a';b").failed(1, "has moved on");
    Path part = folder.resolve("part");
    sql("follow", part, "--region", "a';b", "--once", "--box", "16,16,30,30").succeeded();
    sql("follow", copy, "--region", "a';b", "--once").succeeded();
    assertThat(List.of(height(copy), height(part))).containsOnly("40");
    assertThat(piped("35,22", "height", part).succeeded()).endsWith("NaN\n");
  }

  @Test
  void writesBackAndMigrates() throws SQLException {
    makeOpenSimulatorsTable();
    Run first = sql("write-back", world, "--region", "one");
    assertThat(first.succeeded()).isEqualTo("wrote back 256 patches of region 'one'\n");
    assertThat(first.err()).contains("so it was added");
    sql("migrate", copy).succeeded();
    assertThat(height(copy)).isEqualTo("30");
    assertThat(sql("push", copy).succeeded()).contains("region 'one'");

    sql("write-back", world, "--region", "two").succeeded();
    sql("migrate", folder.resolve("third")).failed(1, "--region: one, two");
  }

  @Test
  void importsAnOpenSimulatorDatabase() throws SQLException {
    makeOpenSimulatorsTable();
    sql("write-back", world, "--region", "one").succeeded();
    talus("import", file, copy).succeeded();
    assertThat(height(copy)).isEqualTo("30");

    set(world, 40);
    sql("write-back", world, "--region", "two").succeeded();
    Path second = folder.resolve("second");
    talus("import", file, second).failed(1, "--region: one, two");
    talus("import", file, second, "--scale", "2").failed(2, "--scale");
    talus("import", file, second, "--region", "two").succeeded();
    assertThat(height(second)).isEqualTo("40");
  }

  @Test
  void refusesACopyThatLacksWhatWasPushed() throws IOException {
    sql("push", world, "--region", "a").succeeded();
    PathUtils.copyDirectory(world, copy);
    set(world, 40);
    sql("push", world, "--region", "a").succeeded();
    sql("push", copy, "--region", "a").failed(1, "; --force replaces it");
    sql("push", copy, "--region", "a", "--force").succeeded();
  }

  @Test
  void writeBackKeepsANewerSaveAndAsksAboutBakedTerrain() throws SQLException {
    makeOpenSimulatorsTable();
    sql("write-back", world, "--region", "one").succeeded();
    talus("import", file, copy).succeeded();
    set(copy, 35);
    set(world, 40);
    sql("write-back", world, "--region", "one").succeeded();
    sql("write-back", copy).failed(1, "; --force replaces it");
    sql("write-back", copy, "--force").succeeded();

    execute("CREATE TABLE bakedterrain AS SELECT * FROM terrain");
    set(copy, 200);
    sql("write-back", copy).failed(1, "--baked-terrain bake bakes the new ground");
    sql("write-back", copy, "--baked-terrain", "keep").succeeded();
    sql("write-back", copy, "--baked-terrain", "bake").succeeded();
    sql("write-back", copy).succeeded();
  }

  @Test
  @Timeout(20)
  @Tag("campaign")
  @Tag("campaign-only")
  void givesUpOnAServerThatNeverAnswers() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 9, InetAddress.ofLiteral("127.0.0.1"))) {
      for (String scheme : List.of("mariadb", "postgresql")) {
        String url = "jdbc:%s://127.0.0.1:%s/db".formatted(scheme, silent.getLocalPort());
        talus("sql", "pull", copy, "--region", "a", "--url", url, "--timeout", "1")
            .failed(1, "the database failed");
      }
    }
  }

  @Test
  void namesWhatIsWrong() {
    sql("pull", copy, "--region", "a").failed(1, "Open Sim #1.db");
    assertThat(file).doesNotExist();
    sql("push", world).failed(2, "--region");
    sql("push", world, "--region", "a", "--interval", "0").failed(2, "interval");
    sql("push", world, "--region", "a").succeeded();
    sql("pull", copy, "--region", "b").failed(1, "no region 'b'");
    sql("pull", world, "--region", "a").failed(1, world.toString());
    sql("migrate", copy).failed(1, "no table called terrain");
    talus("sql").failed(2, "--help");
    assertThat(copy).doesNotExist();
  }

  @Test
  void neverShowsAPassword() throws IOException {
    try (ServerSocket rude = new ServerSocket(0, 9, InetAddress.ofLiteral("127.0.0.1"))) {
      Thread.ofVirtual().start(() -> hangUpOnEveryone(rude));
      String place = "127.0.0.1:" + rude.getLocalPort() + "/db";
      for (String scheme : List.of("jdbc:mariadb://", "jdbc:postgresql://", "jdbc:other://")) {
        for (String url :
            List.of(scheme + place + "?password=hunter2", scheme + "me:hunter2@" + place)) {
          assertHidden(1, talus("sql", "pull", copy, "--region", "a", "--url", url));
          assertHidden(2, talus("sql", "pul", copy, "--url", url));
        }
      }
    }
    assertHidden(2, sql("push", world, "--region", "a", "--password", "hunter2"));
    assertHidden(2, sql("puhs", world, "--region", "a", "--password", "hunter2"));
  }

  private static void assertHidden(int code, Run run) {
    run.failed(code, "talus: ");
    assertThat(run.out() + run.err()).doesNotContain("hunter2");
  }

  private static void hangUpOnEveryone(ServerSocket server) {
    try {
      while (true) {
        server.accept().close();
      }
    } catch (IOException _) {
      // The test has closed the socket.
    }
  }
}
