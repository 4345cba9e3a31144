package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Most of these maps have one pixel to the metre. */
class RenderCommandTest {
  private static final Grid GRID = Grid.of(201, 201).withDefaultHeight(10);
  private static final Mesh DECK =
      Mesh.of(new double[] {0, 0, 0, 40, 0, 0, 40, 10, 0, 0, 10, 0}, new int[] {0, 1, 2, 0, 2, 3});

  @TempDir Path directory;

  private Path world(Grid grid, Editor<RuntimeException> editor) {
    Path world = directory.resolve("world");
    World.create(world, grid, editor).close();
    return world;
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "-1, 1", "1, -1", "-1, -1"})
  void northIsUpAndEastIsRightWhateverTheSteps(int stepX, int stepY) throws IOException {
    Grid grid = GRID.withStep(stepX, stepY).withOrigin(100 - 100 * stepX, 100 - 100 * stepY);
    int i = stepX > 0 ? 20 : 170;
    int j = stepY > 0 ? 150 : 40;
    Drawing map = Drawing.of(world(grid, e -> e.fillHoles(i, j, 10, 10, true)), "--size 200");
    for (int north = 0; north < 200; north++) {
      for (int east = 0; east < 200; east++) {
        boolean inHole = east >= 20 && east < 30 && north >= 150 && north < 160;
        assertThat(map.brightness(east, north) < 100).isEqualTo(inHole);
      }
    }
  }

  @Test
  void whatIsBuriedIsHidden() throws IOException {
    Drawing map =
        Drawing.of(
            world(
                GRID,
                edit -> {
                  edit.place(Placement.of(DECK).at(20, 20, 5));
                  edit.place(Placement.of(DECK).at(20, 100, 10));
                }),
            "--size 200");
    assertThat(map.at(40, 25)).isEqualTo(map.at(150, 25));
    assertThat(map.at(40, 105)).isNotEqualTo(map.at(150, 105));
  }

  @Test
  void lightComesFromTheNorthWestAndHighGroundIsPale() throws IOException {
    float[] cone = new float[201 * 201];
    for (int n = 0; n < cone.length; n++) {
      double out = Math.hypot(n % 201 - 100, Math.floorDiv(n, 201) - 100);
      cone[n] = (float) Math.clamp(40 - out / 2, 0, 35);
    }
    Drawing map = Drawing.of(world(GRID, e -> e.setHeights(0, 0, 201, 201, cone)), "--size 200");
    assertThat(map.brightness(70, 130)).isGreaterThan(map.brightness(130, 70) + 100);
    assertThat(map.brightness(100, 100)).isGreaterThan(map.brightness(5, 5) + 200);
  }

  @Test
  void waterIsTheWorldsUnlessTheCommandSaysOtherwise() throws IOException {
    Path world =
        world(
            GRID,
            edit -> {
              edit.fillHeights(0, 0, 100, 201, -5);
              edit.setProperty("water", "2.5");
            });
    Drawing stored = Drawing.of(world, "--size 200");
    assertThat(stored.isBlue(50, 50)).isTrue();
    assertThat(stored.isBlue(150, 50)).isFalse();
    assertThat(Drawing.of(world, "--size 200 --water 20").isBlue(150, 50)).isTrue();
    assertThat(Drawing.of(world, "--size 200 --no-water").isBlue(50, 50)).isFalse();
  }

  @Test
  void theTownIsDrawnWhereItStandsWallsToo() throws IOException {
    Mesh wall = Mesh.of(new double[] {0, 0, 0, 60, 60, 0, 60, 60, 3}, new int[] {0, 1, 2});
    Path world =
        world(
            GRID,
            edit -> {
              edit.place(Placement.of(DECK).at(100, 100, 14).withTurn(90).withScale(2));
              edit.place(Placement.of(wall).at(10, 10, 10));
            });
    Drawing map = Drawing.of(world, "--size 200");
    for (int n = 0; n < 200; n++) {
      assertThat(map.isRed(n, 150)).isEqualTo(n >= 80 && n < 100);
      assertThat(map.isRed(90, n)).isEqualTo(n >= 100 && n < 180);
    }
    for (int n = 10; n < 70; n++) {
      assertThat(map.isRed(n, n)).isTrue();
      assertThat(map.isRed(n, n + 3)).isFalse();
    }
  }

  @Test
  void aTiltedAndMirroredMeshIsDrawnWhereItIs() throws IOException {
    // Tilted by 60 degrees about x, its 40 m along y cover 20 m.
    Placement ramp =
        Placement.of(DECK)
            .at(100, 100, 14)
            .withScale(-1, 4, 1)
            .withRotation(0.5, 0, 0, Math.sqrt(0.75));
    Drawing map = Drawing.of(world(GRID, edit -> edit.place(ramp)), "--size 200");
    for (int n = 0; n < 200; n++) {
      assertThat(map.isRed(n, 110)).isEqualTo(n >= 60 && n < 100);
      assertThat(map.isRed(80, n)).isEqualTo(n >= 100 && n < 120);
    }
  }

  @Test
  void aModeColoursOnlyWhereItsGroundIsNotTheTerrain() throws IOException {
    Path world = world(GRID, edit -> edit.place(Placement.of(DECK).at(100, 100, 14)));
    Drawing roof = Drawing.of(world, "--size 200 --mode down");
    Drawing floor = Drawing.of(world, "--size 200 --mode up");
    assertThat(roof.at(120, 105)).isNotEqualTo(roof.at(20, 20));
    assertThat(floor.at(120, 105)).isEqualTo(floor.at(20, 20));
    assertThat(Drawing.of(world, "--size 200 --mode near --z 14").at(120, 105))
        .isEqualTo(roof.at(120, 105));
    assertThat(Drawing.of(world, "--size 200 --mode near --z 10").at(120, 105))
        .isEqualTo(floor.at(120, 105));
  }

  @Test
  void marksPageBordersAndThePatchesChangedSinceARevision() throws IOException {
    Path world = world(GRID, edit -> edit.fillMaterials(5, 5, 1, 1, 1));
    long last;
    try (World open = World.open(world)) {
      last = open.edit(edit -> edit.fillMaterials(40, 70, 1, 1, 1));
    }
    Drawing map = Drawing.of(world, "--size 200 --pages --since " + (last - 1));
    for (int east = 0; east < 200; east++) {
      assertThat(map.isRed(east, 75)).isEqualTo(east >= 32 && east < 48);
      assertThat(map.at(east, 5).equals(map.at(199, 199))).isEqualTo(east != 128);
    }
  }

  @Test
  void aBoxIsCutToTheGridAndKeepsItsShape() throws IOException {
    Path world = world(GRID, edit -> edit.setNoData(160, 10, 11, 11));
    Drawing part = Drawing.of(world, "--size 100 --box 900,25,150,-900");
    assertThat(part.map().getWidth()).isEqualTo(100);
    assertThat(part.map().getHeight()).isEqualTo(50);
    assertThat(part.at(30, 30).getRGB()).isEqualTo(0xffcfc4e8);
    assertThat(part.at(70, 30)).isNotEqualTo(part.at(30, 30));
  }

  @Test
  void anActiveWorldsMapShowsWhatIsWritten() throws IOException {
    Path world = world(Grid.activeWorlds(), edit -> edit.fillHoles(9008, -512, 16, 16, true));
    Drawing map = Drawing.of(world, "--size 120");
    assertThat(map.brightness(15, 15)).isEqualTo(map.brightness(105, 105)).isLessThan(100);
    assertThat(map.brightness(5, 5)).isGreaterThan(300);
  }

  @ParameterizedTest
  @CsvSource({"2, 2, 0", "2, 9000, -3e38", "9000, 2, 3e38", "50, 50, NaN"})
  void oddWorldsHaveAPicture(int columns, int rows, float height) throws IOException {
    Grid grid = Grid.of(columns, rows).withDefaultHeight(height);
    Drawing map =
        Drawing.of(world(grid, e -> e.fillHeights(0, 0, 1, 1, 1)), "--size 16 --water 0.5 --pages");
    assertThat(Math.max(map.map().getWidth(), map.map().getHeight())).isEqualTo(16);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.jpg | --pages               | 1 | must end in .png
          a.png | --box 300,0,400,50    | 1 | covers no part of the world
          a.png | --since 99            | 1 | there is no revision 99
          a.png | --since -1            | 2 | 0 or more
          a.png | --size 100000         | 2 | 16 to 8192
          a.png | --mode near           | 2 | --z
          a.png | --water 1 --no-water  | 2 | only one of
          b.png | --pages               | 1 | already exists
          """)
  void refusesInOneLineAndWritesNothing(String name, String options, int code, String cause)
      throws IOException {
    Path out = Files.createDirectory(directory.resolve("out"));
    Path kept = Files.writeString(out.resolve("b.png"), "mine");
    Stream<Object> command = Stream.of("render", world(GRID, _ -> {}), out.resolve(name));
    talus(Stream.concat(command, Stream.of(options.split(" ", -1))).toArray()).failed(code, cause);
    assertThat(out.toFile().list()).containsExactly("b.png");
    assertThat(kept).hasContent("mine");
  }

  @Test
  void loadsNothingThatNeedsFontsOrADisplay() throws Exception {
    Path world = world(GRID, edit -> edit.place(Placement.of(DECK).at(100, 100, 14)));
    Path file = directory.resolve("a.png");
    Path classes = directory.resolve("classes.txt");
    Process render =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "render",
                world.toString(),
                file.toString(),
                "--size=200")
            .redirectErrorStream(true)
            .redirectOutput(classes.toFile())
            .start();
    assertThat(render.waitFor()).isZero();
    assertThat(Drawing.read(file).isRed(120, 105)).isTrue();
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains(".Lettering "))
        .noneMatch(line -> line.matches(".* (sun\\.font|java\\.awt\\.(Font|Toolkit|image)).*"));
  }
}
