package dev.talus.proptest.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.Format;
import dev.talus.io.ImportOptions;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import dev.talus.io.PictureOptions;
import dev.talus.io.Pictures;
import dev.talus.io.Scene;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.io.SqlRegionException;
import dev.talus.io.SqlTask;
import dev.talus.io.TerrainFiles;
import dev.talus.io.Transfer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

/**
 * A program that uses {@code dev.talus.io} as the manual of version 0.1.0 shows it.
 *
 * <p><b>This file is frozen</b>, on the same terms as {@link Release010CoreTest}.
 */
class Release010IoTest {
  private static final String REGION = "5f2c1d0e-3a4b-4c5d-8e9f-0a1b2c3d4e5f";

  @TempDir Path folder;
  private World world;

  @BeforeEach
  void createAWorldWithOnePeak() {
    world =
        World.create(
            folder.resolve("world"), Grid.openSim(256), edit -> edit.fillHeights(5, 7, 1, 1, 30));
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void terrainFiles() throws IOException {
    Path tiff = folder.resolve("alps.tif");
    try (Snapshot snapshot = world.snapshot()) {
      TerrainFiles.export(snapshot, tiff, ExportOptions.defaults());
    }
    TerrainFiles.importWorld(tiff, folder.resolve("alps"), ImportOptions.defaults());
    assertThat(height("alps", 5, 7)).isEqualTo(30);

    Path part = Files.writeString(folder.resolve("part.raw"), "to be replaced");
    try (Snapshot snapshot = world.snapshot()) {
      TerrainFiles.export(
          snapshot,
          part,
          ExportOptions.defaults()
              .withFormat(Format.R16)
              .withBox(0, 0, 15, 7)
              .withScale(0.5, 10)
              .withFill(10)
              .withNorthFirst(true)
              .withOverwrite(true));
    }
    ImportOptions options =
        ImportOptions.defaults()
            .withFormat(Format.R16)
            .withSize(16, 8)
            .withScale(0.5)
            .withOffset(10)
            .withNorthFirst(true)
            .withBigEndian(false);
    TerrainFiles.importWorld(
        part,
        folder.resolve("part"),
        options.withCell(90).withOrigin(1000, 2000).withFold(Fold.ANTI).withRegion("harbour"));
    assertThat(height("part", 1000 + 5 * 90, 2000 + 7 * 90)).isEqualTo(30);
    TerrainFiles.paste(part, world, 100, 100, options);
    assertThat(height("world", 105, 107)).isEqualTo(30);
  }

  @Test
  void aTransferSaysWhatItAssumed() throws IOException {
    Path file = Files.write(folder.resolve("level.r32"), new byte[4 * 16 * 16]);
    Transfer done =
        TerrainFiles.importWorld(
            file, folder.resolve("level"), ImportOptions.defaults().withCell(90));
    assertThat(done.notes()).anyMatch(note -> note.contains("16"));
  }

  @Test
  void meshesAndScenes() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("inn.obj"), "v -5 -5 2\nv 5 -5 2\nv 5 5 2\nv -5 5 2\nf 1 2 3 4\n");
    Mesh inn = MeshFiles.read(file, MeshOptions.defaults().withUp(MeshOptions.Up.Z));
    world.edit(edit -> edit.place(Placement.of(inn).at(120, 80, 22.5)));
    MeshFiles.write(inn, folder.resolve("inn.glb"));
    Path town =
        Files.writeString(
            folder.resolve("town.xml"),
            """
        <OBJECT name="inn" heightcalculation="withprimary">
          <FREEFORM filename="inn.glb" collision="verticaldown"/>
        </OBJECT>
        <POSITION name="inn" x="50" y="60" z="1" turn="90"/>
        """);
    List<Scene.Position> positions = Scene.read(town).placeIn(world);
    assertThat(positions).containsExactly(new Scene.Position("inn", 50, 60, 1, 22, List.of(2L)));
    try (Snapshot now = world.snapshot()) {
      assertThat(now.ground(Probe.collisionDown(), 120, 80)).isCloseTo(24.5f, within(1e-4f));
      assertThat(now.ground(Probe.collisionDown(), 50, 60)).isCloseTo(24, within(1e-4f));
    }
  }

  @Test
  void pictures() throws IOException {
    Path map = folder.resolve("map.png");
    PictureOptions small =
        PictureOptions.defaults()
            .withSize(64)
            .withBox(0, 0, 200, 200)
            .withPageGrid(true)
            .withChangesSince(0)
            .withOverwrite(true);
    try (Snapshot snapshot = world.snapshot()) {
      Pictures.render(snapshot, map, small.withoutWater().withProbe(Probe.collisionDown()));
      byte[] dry = Files.readAllBytes(map);
      Pictures.render(snapshot, map, small.withWater(25).withProbe(Probe.near(), 21));
      assertThat(Files.readAllBytes(map)).isNotEqualTo(dry).startsWith(0x89 - 256, 'P', 'N', 'G');
    }
  }

  @Test
  void pushPullAndCatchUp() throws IOException {
    SqlRegion region = SqlRegion.of(database(), "harbour");
    SqlOptions options = SqlOptions.defaults();
    assertThatThrownBy(() -> region.pull(folder.resolve("early"), options))
        .isInstanceOfSatisfying(
            SqlRegionException.class,
            e -> assertThat(e.reason()).isEqualTo(SqlRegionException.Reason.NOT_FOUND));
    region.push(world, options);
    region.pull(folder.resolve("copy"), options);
    region.pull(folder.resolve("box"), options.withBox(0, 0, 20, 20));
    assertThat(height("box", 5, 7)).isEqualTo(30);
    assertThat(height("box", 50, 70)).isNaN();

    world.edit(edit -> edit.fillHeights(5, 7, 1, 1, 40));
    region.push(world, options);
    try (World copy = World.open(folder.resolve("copy"))) {
      region.catchUp(copy, options);
    }
    assertThat(height("copy", 5, 7)).isEqualTo(40);

    try (World other = World.create(folder.resolve("other"), Grid.openSim(256))) {
      assertThatThrownBy(() -> region.push(other, options)).isInstanceOf(SqlRegionException.class);
      assertThat(region.push(other, options.withForce(true)).changed()).isTrue();
    }
  }

  @Test
  void writeBehindAndFollow() throws IOException, InterruptedException {
    SqlRegion region = SqlRegion.of(database(), "harbour");
    SqlOptions options = SqlOptions.defaults().withInterval(Duration.ofMillis(10));
    region.push(world, options);
    region.pull(folder.resolve("copy"), options);
    try (SqlTask _ = region.writeBehind(world, options, SqlTask.Listener.NONE)) {
      world.edit(edit -> edit.fillHeights(5, 7, 1, 1, 40));
    }
    Semaphore changes = new Semaphore(0);
    try (World copy = World.open(folder.resolve("copy"))) {
      SqlTask following = region.follow(copy, options, _ -> changes.release());
      try (following) {
        assertThat(changes.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
      }
      following.await();
    }
    assertThat(height("copy", 5, 7)).isEqualTo(40);
  }

  @Test
  void openSimulatorsTable() throws IOException, SQLException {
    DataSource database = database();
    ByteBuffer blob = ByteBuffer.allocate(8 + 4 * 256 * 256).order(ByteOrder.LITTLE_ENDIAN);
    blob.putInt(256).putInt(256).putFloat(12.5f);
    try (Connection connection = database.getConnection();
        Statement create = connection.createStatement()) {
      create.execute(
          "CREATE TABLE terrain (RegionUUID varchar(255), Revision integer, Heightfield blob)");
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO terrain VALUES (?, 22, ?)")) {
        insert.setString(1, REGION);
        insert.setBytes(2, blob.array());
        insert.execute();
      }
    }
    assertThat(SqlRegion.openSimRegions(database)).containsExactly(REGION);

    SqlRegion region = SqlRegion.of(database, REGION);
    region.migrate(folder.resolve("migrated"), SqlOptions.defaults());
    try (World migrated = World.open(folder.resolve("migrated"))) {
      migrated.edit(edit -> edit.fillHeights(5, 7, 1, 1, 40));
      try (Snapshot now = migrated.snapshot()) {
        assertThat(now.properties()).containsEntry("region", REGION);
        region.writeBack(now, SqlOptions.defaults());
      }
    }
    region.migrate(folder.resolve("again"), SqlOptions.defaults());
    assertThat(height("again", 0, 0)).isEqualTo(12.5f);
    assertThat(height("again", 5, 7)).isEqualTo(40);
  }

  private DataSource database() {
    SQLiteDataSource database = new SQLiteDataSource();
    database.setUrl("jdbc:sqlite:" + folder.resolve("grid.db"));
    return database;
  }

  private float height(String name, double x, double y) {
    try (World opened = World.openReadOnly(folder.resolve(name));
        Snapshot now = opened.snapshot()) {
      return now.height(x, y);
    }
  }
}
