package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TownCommandsTest {
  @TempDir Path directory;
  private Path world;
  private Path deck;

  /** The deck is 4 m up and 2 m wide, and reaches 8 m north of its origin. */
  @BeforeEach
  void makeAWorldAndADeck() throws IOException {
    world = directory.resolve("world");
    talus("create", world, "--size", "65", "--fill", "10").succeeded();
    deck =
        Files.writeString(
            directory.resolve("deck.obj"), "v -1 4 0\nv 1 4 0\nv 1 4 -8\nv -1 4 -8\nf 1 2 3 4");
  }

  private Run run(String input, String command) {
    return piped(
        input,
        Stream.of(command.split(" ", -1))
            .map(word -> word.equals("W") ? world : word.equals("M") ? deck : word)
            .toArray());
  }

  private String height(String point, String options) {
    String out = run(point, "height W " + options).succeeded().strip();
    return out.substring(out.lastIndexOf(',') + 1);
  }

  private JsonObject info() {
    return JsonParser.parseString(talus("info", world, "--json").succeeded()).getAsJsonObject();
  }

  @Test
  void placesProbesListsAndRemoves() {
    assertThat(run("", "place W M --at 20,20,10").succeeded()).isEqualTo("1\n");
    assertThat(
            run(
                    "",
                    "place W M --at 20,22 --on withCollisionDown --turn 90 --scale 2 --collision ground")
                .succeeded())
        .isEqualTo("2\n");
    assertThat(run("20,22", "height W").succeeded()).endsWith(",10.0\n");
    assertThat(height("8,22", "--mode down")).isEqualTo("22.0");
    assertThat(height("19.5,22", "--mode down --height-maximum 5")).isEqualTo("14.0");
    assertThat(height("19.5,22", "--mode up")).isEqualTo("10.0");
    assertThat(height("19.5,22", "--mode up --headroom 5")).isEqualTo("14.0");
    assertThat(height("20.9,26", "--mode upav --headroom 5")).isEqualTo("10.0");
    assertThat(height("20.9,26", "--mode upav --headroom 5 --spread 0.05")).isEqualTo("14.0");
    assertThat(height("19.5,22,13.7", "--mode near")).isEqualTo("14.0");
    assertThat(height("19.5,22,13.7", "--mode near --step 0.1")).isEqualTo("10.0");
    assertThat(height("19.5,22,13.7", "--mode near --step inf")).isEqualTo("22.0");
    assertThat(Float.parseFloat(height("21.25,26", "--mode down --width 1")))
        .isBetween(12.99f, 13.01f);

    assertThat(info().getAsJsonArray("placements").get(1))
        .asString()
        .startsWith(
            "{\"id\":2,\"name\":\"deck.obj\",\"at\":[20.0,22.0,14.0],\"turn\":90.0,\"scale\":2.0,\"collision\":\"ground\",\"triangles\":2,")
        .endsWith("\"scales\":[2.0,2.0,2.0],\"layers\":1}");
    assertThat(talus("info", world).succeeded())
        .contains("placements  2\n", "\"deck.obj\" at 20.0, 22.0, 14.0");

    talus("remove", world, 1, 7).failed(1, "7");
    assertThat(info().getAsJsonArray("placements")).hasSize(2);
    talus("remove", world, 2, 1, 2).succeeded();
    assertThat(info().getAsJsonArray("placements")).isEmpty();
  }

  private JsonObject first() {
    return info().getAsJsonArray("placements").get(0).getAsJsonObject();
  }

  @Test
  void moveChangesOnlyWhatIsGiven() {
    run(
            "",
            "place W M --at 20,20,10 --rotate 0,0,2,0 --scale 2,-1,1 --layers 0x80000002 --name door")
        .succeeded();
    JsonObject expected = first();
    assertThat(expected)
        .hasToString(
            "{\"id\":1,\"name\":\"door\",\"at\":[20.0,20.0,10.0],\"turn\":null,\"scale\":null,\"collision\":\"both\",\"triangles\":2,\"rotation\":[0.0,0.0,1.0,0.0],\"scales\":[2.0,-1.0,1.0],\"layers\":2147483650}");
    assertThat(talus("info", world).succeeded())
        .contains("rotation 0.0, 0.0, 1.0, 0.0; scale 2.0, -1.0, 1.0;", "; layers 2147483650");

    run("", "move W 1 --at 30,31").succeeded();
    expected.add("at", JsonParser.parseString("[30,31,10]"));
    assertThat(first()).isEqualTo(expected);
    assertThat(height("31.5,38", "--mode down")).isEqualTo("14.0");

    // The deck is over this spot, and is not put on itself.
    run("", "move W 1 --at 30,33,1 --on down --name gate").succeeded();
    expected.add("at", JsonParser.parseString("[30,33,11]"));
    expected.addProperty("name", "gate");
    assertThat(first()).isEqualTo(expected);

    JsonObject before = info();
    run("", "move W 2 --at 1,1").failed(1, "no placement 2");
    run("", "move W 1 --at -9,-9 --on primary").failed(1, "no ground");
    run("", "move W 1 --scale 1e6").failed(1, "across");
    assertThat(info()).isEqualTo(before);
  }

  @Test
  void anglesTurnAboutXThenYThenZ() {
    // The deck's middle, (0, 4, 4), goes to (0, -4, 4), to (4, -4, 0) and to (4, 4, 0).
    run("", "place W M --at 20,20,20 --rotate 90,90,90").succeeded();
    assertThat(run("40,24,20,-1,0,0,99", "ray W").succeeded()).contains(",16.0,24.0,24.0,20.0,");
    assertThat(run("40,19,20,-1,0,0,30", "ray W").succeeded()).contains("NaN");
  }

  @Test
  void queriesSeeOnlyTheirLayers() {
    run("", "place W M --at 20,20,10 --layers 0b110").succeeded();
    assertThat(height("20,22", "--mode down --layers 2")).isEqualTo("14.0");
    assertThat(height("20,22", "--mode down --layers 9")).isEqualTo("10.0");
    assertThat(run("20,22,20,0,0,-1,99", "ray W --layers all").succeeded()).contains("99,6.0,");
    assertThat(run("20,22,20,0,0,-1,99", "ray W --layers 1").succeeded()).contains("99,10.0,");
    assertThat(run("20,22,20,20,22,11", "ray W --sight --layers 1").succeeded()).contains("false");
    String walk = "walk W --from 20,22,14 --to 20,23 --layers ";
    assertThat(run("", walk + 4).succeeded()).endsWith("20.0,23.0,14.0,,\n");
    assertThat(run("", walk + 1).succeeded()).doesNotContain("14.0").contains("23.0,10.0");
  }

  @Test
  void aPropertyIsSetReadAndRemoved() {
    run("", "property W water").failed(1, "no property 'water'");
    run("", "property W water -2.5").succeeded();
    assertThat(run("", "property W water").succeeded()).isEqualTo("-2.5\n");
    JsonObject before = info();
    run("", "property W probe.width wide").failed(1, "wide");
    run("", "property W long " + "x".repeat(32_000)).failed(1, "bytes");
    run("", "property W wter --remove").failed(1, "no property 'wter'");
    assertThat(info()).isEqualTo(before);
    run("", "property W water --remove").succeeded();
    assertThat(info().getAsJsonObject("properties").isEmpty()).isTrue();
  }

  @Test
  void normalsAreThoseOfWhatIsStoodOn() throws IOException {
    Files.writeString(deck, "v 0 0 0\nv 0 4 0\nv 4 0 3\nf 1 2 3");
    run("", "place W M --at 20,20,10 --up Z --invert").succeeded();
    assertThat(run("22,21", "height W --mode down --normals").succeeded())
        .containsPattern("22,21,11.5,-0.6\\d*,-?0.0,0.8\\d*\n");
  }

  @Test
  void nearNamesTheLineWithoutAZ() {
    run("1,1", "height W --mode near").failed(1, "line 1", "z is missing");
    run("x,y,z\n1,1,1\n2,2\n", "height W --mode near").failed(1, "line 3", "z is missing");
    run("x,y,z\n1,1,high\n", "height W --mode near").failed(1, "line 2", "not a number");
  }

  @Test
  void aScenePrintsAltitudesAndLeavesItsLengths() throws IOException {
    Path scene =
        Files.writeString(
            directory.resolve("town.xml"),
            "<collisions roomdiff='5'/><OBJECT name='=A1,B'><FREEFORM filename='deck.obj'/><POSITION x='20' y='20' z='0.5'/></OBJECT>");
    assertThat(talus("scene", world, scene).succeeded())
        .isEqualTo("name,x,y,z,altitude,placements\n\"'=A1,B\",20.0,20.0,0.5,10.5,1\n");
    assertThat(height("20,22", "--mode up")).isEqualTo("14.5");
    assertThat(height("20,22", "--mode up --headroom 2")).isEqualTo("10.0");
    assertThat(info().getAsJsonObject("probe").get("headroom").getAsDouble()).isEqualTo(5);
  }

  @Test
  void refusalsChangeNothing() throws IOException {
    JsonObject before = info();
    run("", "place W M --at -5,-5,0 --on primary").failed(1, "no ground");
    talus("scene", world, directory.resolve("absent.xml")).failed(1, "no such file");
    Files.writeString(deck, "v 0 0 0\nf 1 2 3");
    run("", "place W M").failed(1, "deck.obj, line 2");
    assertThat(info()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "place W M --at 1",
        "place W M --scale 0",
        "place W M --up x",
        "place W M --on near",
        "place W M --collision soft",
        "place W M --scale 1,2",
        "place W M --scale -1",
        "place W M --scale 1,0,1",
        "place W M --rotate 0,0,0,0",
        "place W M --rotate 1e999,0,0",
        "place W M --rotate 90,0,0 --turn 5",
        "place W M --layers 1,2",
        "move W 1",
        "move W 1 --at NaN,1",
        "ray W --layers 4294967296",
        "property W water 1 --remove",
        "remove W",
        "remove W one",
        "height W --mode sideways",
        "height W --width -1"
      })
  void usageErrorsExitWith2(String command) {
    run("", command).failed(2, "--help");
  }
}
