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
        .hasToString(
            "{\"id\":2,\"name\":\"deck.obj\",\"at\":[20.0,22.0,14.0],\"turn\":90.0,\"scale\":2.0,\"collision\":\"ground\",\"triangles\":2}");
    assertThat(talus("info", world).succeeded())
        .contains("placements  2\n", "\"deck.obj\" at 20.0, 22.0, 14.0");

    talus("remove", world, 1, 7).failed(1, "7");
    assertThat(info().getAsJsonArray("placements")).hasSize(2);
    talus("remove", world, 2, 1, 2).succeeded();
    assertThat(info().getAsJsonArray("placements")).isEmpty();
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
        "remove W",
        "remove W one",
        "height W --mode sideways",
        "height W --width -1"
      })
  void usageErrorsExitWith2(String command) {
    run("", command).failed(2, "--help");
  }
}
