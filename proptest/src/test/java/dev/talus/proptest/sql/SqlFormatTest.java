package dev.talus.proptest.sql;

import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.assertPulls;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.crate;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.townOf;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Collision;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlRegion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code sql-format-1.db} holds two pushes of {@link #history} by the first version of Talus, and
 * {@code sql-format-2.db} also those of {@link #townHistory}. Every later version must pull them,
 * so they are never made again.
 */
class SqlFormatTest {
  private static final String ID = "île 1";
  private static final Grid GRID =
      Grid.of(50, 33)
          .withFirstIndex(-20, 7)
          .withOrigin(388_096.5, -12)
          .withStep(-10, 0.5)
          .withFold(Fold.CHECKERBOARD)
          .withClamp(true)
          .withDefaultHeight(21);

  @TempDir Path folder;
  private SqlDatabase fixture;

  @BeforeEach
  void copyTheFixture() throws IOException {
    fixture = copyOf("sql-format-1.db");
  }

  private SqlDatabase copyOf(String name) throws IOException {
    Path file = folder.resolve(name);
    try (InputStream in = getClass().getResourceAsStream("/" + name)) {
      Files.copy(in, file);
    }
    return new SqlDatabase("jdbc:sqlite:" + file);
  }

  /** Gives a turn, a rotation, a shared mesh, and a row of a removed placement. */
  private static void townHistory(World world, SqlRegion region) throws IOException {
    Mesh ramp =
        Mesh.of(new double[] {0, 0, 0, 4, 0, 0, 0, 3, 1.5}, new int[] {0, 1, 2}, new int[] {300});
    world.edit(
        edit -> {
          edit.place(crate(388_100, -5).withTurn(-30).withScale(1.5).withName("île"));
          edit.place(crate(388_000, 0));
          edit.place(Placement.of(ramp).at(388_050, 1, 21).withCollision(Collision.GROUND));
          edit.place(crate(0, 0));
        });
    region.push(world, PLAIN);
    world.edit(
        edit -> {
          edit.move(
              2, crate(388_001, 0).withRotation(1, 2, 3, 4).withScale(1, -2, 3).withLayers(-2));
          edit.remove(4);
        });
    region.push(world, PLAIN);
  }

  /** Gives rows of every kind, patches with none, and a row that has become blank again. */
  private static World history(Path directory, SqlRegion region) throws IOException {
    float[] heights = new float[20 * 16];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = n * -0.37f;
    }
    World world = World.create(directory, GRID);
    world.edit(
        edit -> {
          edit.setHeights(-20, 7, 20, 16, heights);
          edit.fillHeights(-4, 23, 16, 16, 578.07f);
          edit.fillMaterials(-4, 23, 16, 16, 65_535);
          edit.fillHeights(13, 8, 1, 1, 5);
          edit.fillHeights(29, 39, 1, 1, -3);
          edit.setProperty("water", "20 m ± 1");
        });
    region.push(world, PLAIN);
    world.edit(
        edit -> {
          edit.fillHeights(13, 8, 1, 1, 21);
          edit.setNoData(-18, 9, 2, 1);
          edit.fillMaterials(-19, 8, 3, 2, 300);
          edit.fillHoles(-11, 8, 1, 1, true);
        });
    region.push(world, PLAIN);
    return world;
  }

  private static List<String> rows(SqlDatabase database) throws SQLException {
    return database.list(
        "SELECT x_pos, y_pos, version, data FROM terrain_patches ORDER BY 1, 2",
        row ->
            "%s %s %s %s"
                .formatted(
                    row.getInt(1),
                    row.getInt(2),
                    row.getLong(3),
                    HexFormat.of().formatHex(row.getBytes(4))));
  }

  @Test
  void pullsFormat1WritesTheSameRowsAndPushesOntoIt() throws Exception {
    SqlDatabase fresh = SqlEngine.SQLITE.newDatabase(folder);
    try (World expected = history(folder.resolve("expected"), fresh.region(ID));
        World copy = pulled(fixture.region(ID), folder, PLAIN)) {
      assertHolds(copy, contentOf(expected));
      try (Snapshot now = copy.snapshot()) {
        assertThat(now.properties()).containsEntry("water", "20 m ± 1");
      }
      assertThat(rows(fresh)).hasSize(5).isEqualTo(rows(fixture));

      copy.edit(edit -> edit.fillHeights(-19, 30, 1, 1, 4));
      assertThat(fixture.region(ID).push(copy, PLAIN).version()).isEqualTo(3);
      assertPulls(fixture.region(ID), folder, contentOf(copy));
    }
  }

  @Test
  void pullsFormat2WritesTheSameRowsAndPushesOntoIt() throws Exception {
    SqlDatabase second = copyOf("sql-format-2.db");
    SqlDatabase fresh = SqlEngine.SQLITE.newDatabase(folder);
    try (World expected = history(folder.resolve("expected"), fresh.region(ID));
        World copy = pulled(second.region(ID), folder, PLAIN)) {
      townHistory(expected, fresh.region(ID));
      assertHolds(copy, contentOf(expected));
      assertThat(townOf(copy)).hasSize(3).isEqualTo(townOf(expected));
      for (String select :
          List.of(
              "SELECT placement_id || mesh_hash || hex(data) FROM terrain_placements ORDER BY 1",
              "SELECT mesh_hash || chunk || hex(data) FROM terrain_meshes ORDER BY 1",
              "SELECT concat_ws(' ', placements, id_sum, digest, last_id) FROM terrain_towns")) {
        assertThat(fresh.list(select, row -> row.getString(1)))
            .isNotEmpty()
            .isEqualTo(second.list(select, row -> row.getString(1)));
      }
      copy.edit(edit -> edit.remove(1));
      assertThat(second.region(ID).push(copy, PLAIN).placements()).isEqualTo(1);
    }
  }

  @Test
  void aFollowerOfFormat1GetsTheTownThatIsPushedOntoIt() throws Exception {
    try (World heir = pulled(fixture.region(ID), folder, PLAIN);
        World follower = pulled(fixture.region(ID), folder, PLAIN)) {
      townHistory(heir, fixture.region(ID));
      SqlRegion.Result result = fixture.region(ID).catchUp(follower, PLAIN);
      assertThat(result.version()).isEqualTo(4);
      assertThat(result.patches()).isZero();
      assertThat(townOf(follower)).hasSize(3).isEqualTo(townOf(heir));
    }
  }

  @Test
  void aRowIsLaidOutAsTheManualSays() throws Exception {
    byte[] data =
        fixture
            .list(
                "SELECT data FROM terrain_patches WHERE x_pos + y_pos = 0", row -> row.getBytes(1))
            .getFirst();
    CRC32C crc = new CRC32C();
    crc.update(new byte[8]);
    crc.update(data, 4, data.length - 4);
    ByteBuffer row = ByteBuffer.wrap(data).order(LITTLE_ENDIAN);
    int materials = 5 + 4 * 256;
    int holes = materials + 2 * 256;
    assertThat(data).hasSize(holes + 32);
    assertThat(row.getInt(0)).isEqualTo((int) crc.getValue());
    assertThat(row.get(4)).isEqualTo((byte) 7);
    assertThat(row.getFloat(5 + 4 * (16 + 3))).isEqualTo((20 + 3) * -0.37f);
    assertThat(row.getInt(5 + 4 * (2 * 16 + 2))).isEqualTo(0x7fc00000);
    assertThat(row.getShort(materials + 2 * (16 + 1))).isEqualTo((short) 300);
    assertThat(row.get(holes + (16 + 9) / 8)).isEqualTo((byte) (1 << (16 + 9) % 8));
  }
}
