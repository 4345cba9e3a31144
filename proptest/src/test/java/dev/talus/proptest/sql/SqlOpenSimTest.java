package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.io.SqlRegionException.Reason.DAMAGED;
import static dev.talus.io.SqlRegionException.Reason.DATABASE;
import static dev.talus.io.SqlRegionException.Reason.NOT_FOUND;
import static dev.talus.io.SqlRegionException.Reason.UNSUITABLE;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.FORCED;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlOptions.BakedTerrain;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Shared;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** OpenSimulator's own table, with the columns that it has in each database. */
@Campaign
@ParameterizedClass
@MethodSource("dev.talus.proptest.sql.SqlEngine#inThisRun")
class SqlOpenSimTest {
  private static final String ID = "a4ea6d99-2d01-419c-91a9-2f00d2a5657b";
  private static final String NEIGHBOUR = "00000000-0000-0000-0000-000000000001";
  private static final int SIDE = 256;

  @Parameter SqlEngine engine;
  @TempDir Path folder;
  private SqlDatabase database;
  private SqlRegion region;

  @BeforeEach
  void makeTheTable() throws Exception {
    database = engine.newDatabase(folder);
    region = database.region(ID.toUpperCase(Locale.ROOT));
    assertRefused(this::migrated, NOT_FOUND, "no table called terrain");
    create("terrain");
    insert(NEIGHBOUR, 22, new byte[] {1, 2, 3});
  }

  private void create(String table) throws SQLException {
    String columns =
        switch (engine) {
          case SQLITE -> "RegionUUID varchar(255), Revision integer, Heightfield blob";
          case MARIADB -> "RegionUUID varchar(255), Revision int, Heightfield longblob";
          case POSTGRESQL -> "\"RegionUUID\" uuid, \"Revision\" int, \"Heightfield\" bytea";
        };
    database.execute("CREATE TABLE " + table + " (" + columns + ")");
  }

  private void insert(String id, int revision, byte[] blob) throws SQLException {
    database.execute("INSERT INTO terrain VALUES ('" + id + "', ?, ?)", revision, blob);
  }

  private void replace(int revision, byte[] blob) throws SQLException {
    database.execute("DELETE FROM terrain");
    insert(ID, revision, blob);
  }

  /** Each row as its id, its revision and its blob. */
  private List<List<Object>> rows() throws SQLException {
    return database.list(
        "SELECT * FROM terrain ORDER BY 1, 2",
        row -> List.of(row.getString(1), row.getInt(2), ByteBuffer.wrap(row.getBytes(3))));
  }

  private Path migrated() throws IOException {
    Path directory = SqlWorlds.place(folder);
    region.migrate(directory, PLAIN);
    return directory;
  }

  private SqlRegion.Result writeBack(World world, SqlOptions options) throws IOException {
    try (Snapshot now = world.snapshot()) {
      return region.writeBack(now, options);
    }
  }

  /** Exact in every layout, and different when transposed or mirrored. */
  private static Reference slope() {
    Reference slope = new Reference(Grid.openSim(SIDE));
    for (int n = 0; n < SIDE * SIDE; n++) {
      int y = n / SIDE;
      slope.heights[n] = n % SIDE - 0.25f * y;
    }
    return slope;
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.wrap(new byte[bytes]).order(LITTLE_ENDIAN);
  }

  private static byte[] doubles(float[] heights) {
    ByteBuffer blob = buffer(8 * heights.length);
    for (int n = 0; n < heights.length; n++) {
      blob.putDouble(heights[n % SIDE * SIDE + n / SIDE]);
    }
    return bytes(blob);
  }

  private static byte[] floats(float[] heights) {
    ByteBuffer blob = buffer(8 + 4 * heights.length).putInt(SIDE).putInt(SIDE);
    blob.asFloatBuffer().put(heights);
    return bytes(blob);
  }

  private static byte[] shorts(float[] heights) {
    ByteBuffer blob = buffer(16 + 2 * heights.length);
    blob.putInt(27).putInt(SIDE).putInt(SIDE).putInt(100);
    for (float height : heights) {
      blob.putShort((short) (height * 100));
    }
    return bytes(blob);
  }

  private static byte[] bytes(ByteBuffer whole) {
    byte[] bytes = new byte[whole.capacity()];
    whole.get(0, bytes);
    return bytes;
  }

  private static byte[] gzip(byte[] bytes, boolean finish) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed, true)) {
      out.write(bytes);
      out.flush();
      if (finish) {
        out.finish();
      }
      return packed.toByteArray();
    }
  }

  private record Blob(int revision, ByteBuffer content) {
    Blob(int revision, byte[] content) {
      this(revision, ByteBuffer.wrap(content));
    }
  }

  private static List<Blob> everyLayout(float[] heights) throws IOException {
    return List.of(
        new Blob(11, doubles(heights)),
        new Blob(1_382_667_612, doubles(heights)),
        new Blob(22, floats(heights)),
        new Blob(23, gzip(floats(heights), true)),
        new Blob(23, gzip(floats(heights), false)),
        new Blob(27, shorts(heights)));
  }

  @Test
  void readsEveryLayoutAndRefusesEachCutShort() throws Exception {
    Reference slope = slope();
    for (Blob blob : everyLayout(slope.heights)) {
      byte[] bytes = bytes(blob.content());
      replace(blob.revision(), bytes);
      assertHolds(migrated(), slope);
      replace(blob.revision(), Arrays.copyOf(bytes, bytes.length - 100));
      Path target = folder.resolve("half");
      assertRefused(() -> region.migrate(target, PLAIN), DAMAGED, "ends early");
      assertThat(target).doesNotExist();
    }
  }

  @Test
  void refusesBlobsThatAreNotWhatTheyClaim() throws Exception {
    assertRefused(this::migrated, NOT_FOUND, "it has " + NEIGHBOUR);
    replace(22, bytes(buffer(8).putInt(Integer.MAX_VALUE).putInt(Integer.MAX_VALUE)));
    assertRefused(this::migrated, DAMAGED, "claims 2147483647");
    replace(28, Arrays.copyOf(doubles(slope().heights), 8 * SIDE * SIDE + 8));
    assertRefused(this::migrated, DAMAGED, "layout is unknown");
    byte[] wrongChecksum = gzip(floats(slope().heights), true);
    wrongChecksum[wrongChecksum.length - 6] ^= 1;
    replace(23, wrongChecksum);
    assertRefused(this::migrated, DAMAGED, "revision 23");
  }

  @Test
  void readsBlobsThatOpenSimulatorWrote() throws Exception {
    float[] expected = new float[SIDE * SIDE];
    byte[] r32 = Files.readAllBytes(Shared.file("fixtures/opensim/alien256.r32"));
    ByteBuffer.wrap(r32).order(LITTLE_ENDIAN).asFloatBuffer().get(expected);
    for (int revision : new int[] {11, 22, 23}) {
      Path blob = Shared.file("fixtures/opensim/alien256.rev" + revision + ".blob");
      replace(revision, Files.readAllBytes(blob));
      try (World world = World.openReadOnly(migrated())) {
        assertThat(contentOf(world).heights).containsExactly(expected, within(0.00051f));
      }
    }
  }

  @Test
  void writeBackLeavesOneFinishedBlobAndNothingElseTouchesTheTable() throws Exception {
    insert(ID, 22, floats(new float[SIDE * SIDE]));
    insert(ID, 1_382_667_612, doubles(slope().heights));
    List<List<Object>> before = rows();
    try (World world = World.open(migrated())) {
      assertHolds(world, slope());
      for (int round = 1; round <= 2; round++) {
        SqlWorlds.roughen(world, round);
        region.push(world, PLAIN);
        SqlWorlds.assertPulls(region, folder, contentOf(world));
        assertThat(rows()).isEqualTo(before);

        assertThat(writeBack(world, PLAIN).notes()).isEmpty();
        List<List<Object>> after = rows();
        assertThat(after).hasSize(2).startsWith(before.getFirst());
        assertThat(after.getLast()).startsWith(ID, 23);
        byte[] blob = bytes((ByteBuffer) after.getLast().getLast());
        try (GZIPInputStream strict = new GZIPInputStream(new ByteArrayInputStream(blob))) {
          assertThat(strict.readAllBytes()).isEqualTo(floats(contentOf(world).heights));
        }
        before = after;
      }
    }
  }

  /** As the simulator saves: the slope, with one sample changed. */
  private void save(float height) throws Exception {
    float[] heights = slope().heights;
    heights[5 * SIDE + 5] = height;
    replace(23, gzip(floats(heights), false));
  }

  private void assertKept(World world, SqlOptions options, String words) throws SQLException {
    List<List<Object>> before = rows();
    assertRefused(() -> writeBack(world, options), CONFLICT, words);
    assertThat(rows()).isEqualTo(before);
  }

  @Test
  void aSaveAfterMigratingOrWritingBackIsKeptUnlessForced() throws Exception {
    save(1);
    try (World world = World.open(migrated())) {
      for (int round = 2; round <= 3; round++) {
        save(round);
        SqlWorlds.raise(world, 5, 5);
        SqlWorlds.raise(world, 6, 6);
        assertKept(world, PLAIN, "has been saved since");
        writeBack(world, FORCED);
        SqlWorlds.raise(world, 5, 5);
        writeBack(world, PLAIN);
        assertHolds(migrated(), contentOf(world));
      }
    }
  }

  @Test
  void aSaveOfTheSameHeightsInAnotherLayoutLosesNothing() throws Exception {
    insert(ID, 11, doubles(slope().heights));
    try (World world = World.open(migrated())) {
      replace(23, gzip(floats(slope().heights), false));
      SqlWorlds.raise(world, 5, 5);
      writeBack(world, PLAIN);
      assertHolds(migrated(), contentOf(world));
    }
  }

  @Test
  void aWorldThatDidNotComeFromTheRegionIsRefused() throws Exception {
    save(1);
    Path first = migrated();
    PathUtils.copyDirectory(first, folder.resolve("copy"));
    try (World stranger = rough(folder.resolve("stranger"), SIDE);
        World original = World.open(first);
        World copy = World.open(folder.resolve("copy"));
        World sibling = World.open(migrated())) {
      assertKept(stranger, PLAIN, "no record");
      SqlWorlds.raise(original, 5, 5);
      writeBack(original, PLAIN);
      assertKept(sibling, PLAIN, "another world");
      for (int edits = 0; edits <= 2; edits++) {
        assertKept(copy, PLAIN, "another copy");
        SqlWorlds.raise(copy, 6, 6);
      }
      replace(28, new byte[] {1, 2, 3});
      assertKept(original, PLAIN, "cannot read");
    }
  }

  @Test
  void groundFarFromTheBakedTerrainNeedsAChoice() throws Exception {
    save(1);
    create("bakedterrain");
    try (World world = World.open(migrated())) {
      world.edit(edit -> edit.fillHeights(8, 0, 1, 1, 500));
      writeBack(world, PLAIN);
      assertThat(database.count("bakedterrain")).isZero();

      database.execute(
          "INSERT INTO bakedterrain VALUES ('" + ID + "', 11, ?)", doubles(slope().heights));
      assertKept(world, FORCED, "(8, 0) is 492.0 m above");
      world.edit(edit -> edit.fillHeights(8, 0, 1, 1, 108));
      writeBack(world, PLAIN);
      world.edit(edit -> edit.fillHeights(8, 0, 1, 1, -93));
      assertKept(world, PLAIN, "101.0 m below");

      writeBack(world, PLAIN.withBakedTerrain(BakedTerrain.KEEP));
      assertKept(world, PLAIN, "101.0 m below");
      writeBack(world, PLAIN.withBakedTerrain(BakedTerrain.BAKE));
      String blobs = "SELECT * FROM bakedterrain";
      assertThat(database.list(blobs, row -> ByteBuffer.wrap(row.getBytes(3))))
          .containsExactly((ByteBuffer) rows().getFirst().getLast());

      database.execute(
          "CREATE TABLE regionsettings (regionUUID varchar(36), terrain_raise_limit float,"
              + " terrain_lower_limit float)");
      database.execute("INSERT INTO regionsettings VALUES ('" + ID + "', 4, -4)");
      world.edit(edit -> edit.fillHeights(8, 0, 1, 1, -88));
      assertKept(world, PLAIN, "limit is 4.0 m");
    }
  }

  @Test
  void aWriteBackThatFailsHalfWayChangesNothing() throws Exception {
    insert(ID, 22, floats(slope().heights));
    List<List<Object>> before = rows();
    String trigger = "CREATE TRIGGER keep BEFORE DELETE ON terrain FOR EACH ROW ";
    switch (engine) {
      case SQLITE -> database.execute(trigger + "BEGIN SELECT RAISE(ABORT, 'kept'); END");
      case MARIADB ->
          database.execute(trigger + "SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'kept'");
      case POSTGRESQL -> {
        database.execute(
            "CREATE FUNCTION keep() RETURNS trigger AS $$BEGIN RAISE 'kept'; END$$ LANGUAGE plpgsql");
        database.execute(trigger + "EXECUTE FUNCTION keep()");
      }
    }
    try (World world = rough(folder.resolve("world"), SIDE)) {
      assertRefused(() -> writeBack(world, FORCED), DATABASE, "kept");
    }
    assertThat(rows()).isEqualTo(before);
  }

  @Test
  void writeBackRefusesWhatOpenSimulatorWouldMisread() throws Exception {
    insert(ID, 23, gzip(floats(slope().heights), false));
    try (World odd = World.create(folder.resolve("odd"), Grid.of(257, 257));
        World large = World.create(folder.resolve("large"), Grid.openSim(768))) {
      assertRefused(() -> writeBack(odd, FORCED), UNSUITABLE, "257 x 257");
      assertRefused(() -> writeBack(large, PLAIN), CONFLICT, "256 x 256");
      large.edit(edit -> edit.fillHoles(3, 4, 1, 1, true));
      assertThat(writeBack(large, FORCED).notes()).singleElement().asString().contains("holes");
      large.edit(edit -> edit.setNoData(3, 4, 1, 1));
      assertRefused(() -> writeBack(large, PLAIN), UNSUITABLE, "(3, 4) has no data");
      if (engine == SqlEngine.MARIADB) {
        SqlWorlds.roughen(large, 1);
        assertRefused(() -> writeBack(large, PLAIN), UNSUITABLE, "max_allowed_packet is 1048576");
      }
    }
  }
}
