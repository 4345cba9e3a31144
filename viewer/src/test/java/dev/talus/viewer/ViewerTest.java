package dev.talus.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a read-only viewer tells its page. */
class ViewerTest {
  @TempDir Path directory;
  private World world;
  private Viewer viewer;
  private Client page;

  private void open(World made) throws IOException {
    world = made;
    viewer = Viewer.start(folder(), 0, false);
    page = new Client(viewer);
  }

  private void open(String kind) throws IOException {
    open(TestWorlds.create(kind, folder()));
  }

  private Path folder() {
    return directory.resolve("world");
  }

  @AfterEach
  void close() {
    viewer.close();
    world.close();
  }

  @Test
  void refusesEveryEdit() throws IOException {
    open("yard");
    for (String call : List.of("stroke", "move", "remove", "undo", "redo")) {
      page.assertRefuses(call, Map.of("id", 1), 403, "--edit");
    }
    assertThat(
            page.json("changes", Map.of("since", 1)).getAsJsonObject().get("revision").getAsLong())
        .isOne();
  }

  @Test
  void aTileHasEveryNthSampleUpToTheGridsBorder() throws IOException {
    open(
        World.create(
            folder(),
            Grid.of(200, 150).withFirstIndex(-7, 5).withStep(-2, 2),
            edit -> {
              edit.brushBox(Brush.noise(20, 30, 1), -1000, -1000, 1000, 1000);
              edit.fillMaterials(124, 138, 1, 1, 60_000);
              edit.fillHoles(124, 138, 1, 1, true);
            }));
    ByteBuffer tile = page.bytes("tiles", Map.of("tiles", List.of(1, 1, 1)));
    assertThat(tile.getDouble()).isOne();
    try (Snapshot now = world.snapshot()) {
      for (int r = -1; r <= 65; r++) {
        for (int c = -1; c <= 65; c++) {
          assertThat(tile.getFloat())
              .isEqualTo(now.sample(Math.min(121 + 2 * c, 192), Math.min(133 + 2 * r, 154)));
        }
      }
    }
    int cell = 2 * 64 + 1;
    assertThat((int) tile.getChar(tile.position() + 2 * cell)).isEqualTo(60_000);
    assertThat(tile.get(tile.position() + 2 * 64 * 64 + cell)).isOne();
    page.assertRefuses("tiles", Map.of("tiles", List.of(1, 2, 0)), 400, "no such tile");
    page.assertRefuses("tiles", Map.of("tiles", List.of(99, 0, 0)), 400, "no such tile");
    page.assertRefuses("tiles", Map.of("tiles", Collections.nCopies(99, 0)), 400, "at most");
  }

  @Test
  void newsNamesOnlyWhatChanged() throws IOException {
    open("yard");
    world.edit(
        edit -> {
          edit.fillHeights(20, 20, 2, 2, 50);
          edit.remove(1);
          edit.put(1L << 60, Placement.of(Mesh.box(2, 4, 4)).at(1, 2, 3));
        });
    assertThat(page.json("changes", Map.of("since", 1)))
        .isEqualTo(
            JsonParser.parseString(
                """
            {revision: "2", areas: [{i: 16, j: 16, columns: 17, rows: 17}], removed: ["1"], properties: null,
             placed: [{id: "1152921504606846976", x: 1, y: 2, z: 3, radius: 3}]}
            """));
  }

  @Test
  void newsOfAVastEditStaysShort() throws IOException {
    open(World.create(folder(), Grid.of(70_000, 2)));
    world.edit(
        edit -> {
          edit.fillHeights(0, 0, 70_000, 2, 1);
          Placement crate = Placement.of(Mesh.box(1, 1, 1));
          IntStream.range(0, 600).forEach(n -> edit.place(crate.at(n, 0, 0)));
        });
    JsonObject news = page.json("changes", Map.of("since", 0)).getAsJsonObject();
    List<JsonElement> areas = news.getAsJsonArray("areas").asList();
    assertThat(areas).hasSizeLessThanOrEqualTo(1024);
    assertThat(
            areas.stream()
                .mapToInt(area -> area.getAsJsonObject().get("columns").getAsInt() - 1)
                .sum())
        .isEqualTo(69_999);
    assertThat(news.get("placed").isJsonNull()).isTrue();
    assertThat(page.bytes("catalogue", Map.of()).remaining()).isEqualTo(600 * 32);
  }

  @Test
  void aSparseWorldStartsAtItsLargestSettlement() throws IOException {
    open("active");
    JsonObject start = page.world.getAsJsonObject("start");
    assertThat(start.get("x").getAsDouble()).isBetween(-20_200.0, -19_800.0);
    assertThat(start.get("y").getAsDouble()).isBetween(11_800.0, 12_200.0);
    assertThat(start.get("width").getAsDouble()).isBetween(1200.0, 1600.0);
  }

  @Test
  void aReplacedWorldIsToldApartFromItsSuccessor() throws IOException {
    open("yard");
    Files.move(folder(), directory.resolve("old"));
    page.assertRefuses("changes", Map.of("since", 1), 410, "world");
    TestWorlds.create("empty", folder()).close();
    page.assertRefuses("changes", Map.of("since", 1), 412, "Another world");
    assertThat(new Client(viewer).world.get("blank").getAsBoolean()).isTrue();
  }

  @Test
  void aTabThatReadsNoReplyPinsNothing() throws IOException {
    open("yard");
    String body =
        new Gson()
            .toJson(
                Map.of("opening", page.world.get("opening"), "tiles", Collections.nCopies(96, 0)));
    String request =
        "POST %sapi/tiles HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %s\r\n\r\n%s"
            .formatted(viewer.url().getPath(), viewer.url().getAuthority(), body.length(), body);
    try (Socket tab = new Socket()) {
      tab.setReceiveBufferSize(1024);
      tab.connect(new InetSocketAddress(viewer.url().getHost(), viewer.url().getPort()));
      tab.getOutputStream().write(request.getBytes(UTF_8));
      assertThat(tab.getInputStream().read()).isEqualTo('H');
      assertThat(world.oldestPinnedRevision()).isEmpty();
    }
  }

  @Test
  @Tag("campaign")
  @Tag("campaign-only")
  void aPageThatMissedForgottenRemovalsReadsTheCatalogueAgain() throws IOException {
    open("yard");
    Placement debris = Placement.of(Mesh.box(1, 1, 1));
    world.publish(edit -> edit.remove(1));
    world.publish(edit -> IntStream.range(0, 65_536).forEach(_ -> edit.remove(edit.place(debris))));
    assertThat(page.json("changes", Map.of("since", 1)))
        .isEqualTo(
            JsonParser.parseString(
                "{revision: '3', areas: [], removed: [], properties: null, placed: null}"));
  }

  @Test
  void unfitFieldsAreRefusedByName() throws IOException {
    open("yard");
    page.assertRefuses("probe", Map.of("at", List.of(1, 2)), 400, "at must be");
    page.assertRefuses("probe", Map.of("at", List.of(1, 2, "NaN")), 400, "at must be");
    page.assertRefuses(
        "walk", Map.of("body", 1, "at", List.of(1, 2, 3), "seconds", 1e9), 400, "seconds must be");
    page.assertRefuses("changes", Map.of("since", -1), 400, "since must be");
    page.assertRefuses("nothing", Map.of(), 404, "no such call");
  }
}
