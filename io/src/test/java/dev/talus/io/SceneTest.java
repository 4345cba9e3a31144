package dev.talus.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Collision;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SceneTest {
  @TempDir Path directory;
  private World world;

  /** The deck is 4 m up and 2 m wide, and reaches 8 m north of its origin. */
  @BeforeEach
  void makeAWorldAndADeck() throws IOException {
    world = World.create(directory.resolve("world"), Grid.of(65, 65).withDefaultHeight(10));
    Path models = Files.createDirectory(directory.resolve("Models"));
    Files.writeString(
        models.resolve("Deck.obj"), "v -1 4 0\nv 1 4 0\nv 1 4 -8\nv -1 4 -8\nf 1 2 3 4");
  }

  @AfterEach
  void close() {
    world.close();
  }

  private Scene scene(String xml) throws IOException {
    return Scene.read(Files.writeString(directory.resolve("town.xml"), xml));
  }

  @Test
  void placesInOrderAndInOneRevision() throws IOException {
    List<Scene.Position> positions =
        scene(
                """
                <?xml version="1.0" encoding="UTF-8"?>
                <!DOCTYPE scene SYSTEM "absent.dtd">
                <POSITION name="cat" x="26" y="20"/>
                <OBJECT Name="Pier">
                  <FreeForm FILENAME="models\\DECK.OBSP" collision="VerticalDown"/>
                  <position x="20" y="20" z="1" turn="90"/>
                </object>
                <OBJECT name="cat" heightcalculation="WithCollisionDown"/>
                <POSITION name="CAT" x="26" y="20" z="0.5"/>
                <POSITION name="cat" x="26" y="20" heightcalculation="withcollisionupavg"/>
                <POSITION name="cat" x="26" y="20" z="3" heightcalculation="none"/>
                <POSITION name="cat" x="-9" y="20"/>
                """)
            .placeIn(world);
    assertThat(positions)
        .extracting(Scene.Position::altitude)
        .containsExactly(10.0, 11.0, 15.5, 10.0, 3.0, Double.NaN);
    assertThat(positions.get(1).name()).isEqualTo("Pier");
    try (Snapshot now = world.snapshot()) {
      assertThat(now.revision()).isEqualTo(1);
      assertThat(now.placements().keySet())
          .containsExactlyElementsOf(positions.get(1).placements());
      Placement pier = now.placements().firstEntry().getValue();
      assertThat(pier.turn()).isEqualTo(-90);
      assertThat(pier.collision()).isEqualTo(Collision.GROUND);
      assertThat(pier.name()).isEqualTo("Deck.obj");
    }
  }

  @Test
  void keepsTheLengthsAndUsesThemWhereverTheyStand() throws IOException {
    List<Scene.Position> positions =
        scene(
                """
                <OBJECT><FREEFORM filename="Models/Deck.obj"/><POSITION x="9" y="9"/></OBJECT>
                <OBJECT heightcalculation="withcollisionup"><POSITION x="9" y="12"/></OBJECT>
                <system><collisions roomdiff="5" collisiontrianglewidth="0.25" rectwidthtip="1" heightmaximum="30"/></system>
                """)
            .placeIn(world);
    assertThat(positions.getLast().altitude()).isEqualTo(14);
    scene("<collisions rectwidthtip='0.5'/>").placeIn(world);
    try (Snapshot now = world.snapshot()) {
      assertThat(now.defaultProbe())
          .isEqualTo(Probe.primary().withHeadroom(5).withWidth(0.5).withHeightMaximum(30));
    }
  }

  @Test
  void wallsAndInvertedFloorsAreNotGroundAndWhatIsLeftOutIsNoted() throws IOException {
    Scene scene =
        scene(
            """
            <OBJECT name="a" heightcalculation="withcollisiondown">
              <FREEFORM filename="Models/Deck.obj" filename2="Models/Deck.obj" collision="horizontal"/>
              <FREEFORM filename="Models/Deck.obj" normalsorientation="INVERT"/>
              <FREEFORM filename="land.3ds" primary="true"/>
              <FREEFORM filename="sky.3ds" collision="none"/>
            </OBJECT>
            <OBJECT name="spare"><FREEFORM filename="spare.3ds"/></OBJECT>
            <POSITION name="a" x="9" y="9"/><POSITION name="a" x="9" y="12"/>
            """);
    assertThat(scene.notes()).hasSize(3);
    assertThat(scene.notes().getLast()).contains("line 7", "spare", "no POSITION");
    Scene.Position second = scene.placeIn(world).getLast();
    assertThat(second.altitude()).isEqualTo(10);
    assertThat(second.placements()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <POSITION name='a' x='-50'/>                             | no ground
          <POSITION name='b'/>                                     | no OBJECT is named
          <OBJECT name='A'/><POSITION name='a'/>                   | more than one
          <POSITION name='a' x='1,5'/>                             | not a finite number
          <POSITION name='a' x='1' X='2'/>                         | twice
          <POSITION name='a' heightcalculation='sideways'/>        | withcollisionup
          <POSITION name='a' heightcalculation='near'/>            | altitude
          <collisions roomdiff='-1'/>                              | roomdiff
          <OBJECT><FREEFORM filename='inn.obsp'/><POSITION/></OBJECT> | OBJ or glTF
          <OBJECT><FREEFORM filename='inn.obj'/><POSITION/></OBJECT>  | no such file
          <OBJECT><FREEFORM filename='x' collision='soft'/><POSITION/></OBJECT> | verticaldown
          <!DOCTYPE a [<!ENTITY e SYSTEM 'Models/Deck.obj'>]><a>&e;</a> | DOCTYPE
          <OBJECT>                                                 | object
          """)
  void aFaultNamesItsLineAndChangesNothing(String fault, String words) {
    String good =
        "<collisions roomdiff='3'/><OBJECT name='a'><FREEFORM filename='Models/Deck.obj'/><POSITION x='9' y='9'/></OBJECT>\n";
    assertThatIOException()
        .isThrownBy(() -> scene(good + fault).placeIn(world))
        .withMessageContainingAll("town.xml, line 2: ", words);
    try (Snapshot now = world.snapshot()) {
      assertThat(now.revision()).isZero();
      assertThat(now.placements()).isEmpty();
      assertThat(now.defaultProbe()).isEqualTo(Probe.primary());
    }
  }
}
