package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Level ground at 10 m. Lanes run east, and each meets something at x = 20: a wall at y = 10, a
 * hole at 20, a steep bank up at 30 and down at 40, and a deck 4 m overhead at 50.
 */
class WalkCommandTest {
  @TempDir static Path directory;
  private static Path world;

  @BeforeAll
  static void create() throws IOException {
    world = directory.resolve("world");
    talus("create", world, "--size", "65", "--fill", "10").succeeded();
    place("v 20 8 10\nv 20 12 10\nv 20 12 13\nv 20 8 13\nf 1 2 3 4");
    place("v 10 48 14\nv 20 48 14\nv 20 52 14\nv 10 52 14\nf 1 2 3 4");
    talus("edit", world, "hole", "--box", "20,18,22,22").succeeded();
    talus("edit", world, "raise", "--box", "21,28,40,32", "--value", "2").succeeded();
    talus("edit", world, "lower", "--box", "21,38,40,42", "--value", "5").succeeded();
  }

  private static void place(String model) throws IOException {
    talus("place", world, Files.writeString(directory.resolve("model.obj"), model), "--up", "z")
        .succeeded();
  }

  private static Run walk(String options) {
    return talus(Stream.concat(Stream.of("walk", world), Stream.of(options.split(" "))).toArray());
  }

  private static List<String> end(Run run) {
    return List.of(run.succeeded().lines().toList().getLast().split(",", -1));
  }

  @Test
  void aRouteHasARowForTheStartEachStrideAndEachGoal() {
    Run run = walk("--from 1,1 --to 4,5 --to 4,4 --to 4,4 --every 2");
    assertThat(run.succeeded())
        .isEqualTo(
            """
            x,y,z,stop,placement
            1.0,1.0,10.0,,
            2.2,2.6,10.0,,
            3.4,4.2,10.0,,
            4.0,5.0,10.0,,
            4.0,4.0,10.0,,
            """);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void addingUpStridesLeavesNoExtraRow() {
    assertThat(walk("--from 0,1 --to 60,1 --every 0.1").succeeded())
        .hasLineCount(602)
        .endsWith("59.9,1.0,10.0,,\n60.0,1.0,10.0,,\n");
  }

  @Test
  void positionsMayBeActiveWorldsCoordinates() {
    assertThat(talus("walk", world, "--from", "5N 1.2E 1.4a", "--to", "5n 1.3e").succeeded())
        .endsWith("12.0,50.0,14.0,,\n13.0,50.0,14.0,,\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--from 15,10 --to 30,10 | 19.7 | wall",
        "--from 15,10 --to 30,10 --every 100 --radius 1 | 19 | wall",
        "--from 15,20 --to 30,20 | 20 | hole",
        "--from 15,30 --to 30,30 --step 0 | 20 | slope",
        "--from 15,40 --to 30,40 | 20 | drop",
        "--from 15,50,14 --to 30,50 | 20 | drop",
        "--from 60,5 --to 70,5 | 64 | hole"
      })
  void whatStopsTheBodyIsNamedAndEndsTheRoute(String options, double x, String cause) {
    Run run = walk(options + " --to 1,1");
    assertThat(Double.parseDouble(end(run).getFirst())).isCloseTo(x, within(0.25));
    assertThat(end(run).subList(3, 5)).containsExactly(cause, cause.equals("wall") ? "1" : "");
    assertThat(run.out().lines()).doesNotHaveDuplicates();
    assertThat(run.err()).hasLineCount(1).contains("m short of", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--from 15,30 --to 30,30 --slope 70 | 30.0,30.0,12.0,,",
        "--from 15,40 --to 30,40 --drop inf | 30.0,40.0,5.0,,",
        "--from 15,50 --to 30,50 | 30.0,50.0,10.0,,",
        "--from 12,50 --to 15,50 --height 5 | 15.0,50.0,14.0,,",
        "--from 15,50,99 --to 30,50 --drop 5 | 30.0,50.0,10.0,,"
      })
  void theBodysAbilitiesAndStoreyCount(String options, String last) {
    assertThat(String.join(",", end(walk(options)))).isEqualTo(last);
  }

  @Test
  void theBodySlidesRoundTheEndOfAWall() {
    assertThat(walk("--from 18,8 --to 26,16").succeeded())
        .contains(",wall,1\n")
        .endsWith("26.0,16.0,10.0,,\n");
  }

  @Test
  void mistakesAreNamed() {
    walk("--from 21,20 --to 1,1").failed(1, "no ground", "(21.0, 20.0)");
    walk("--from 1,1").failed(2, "--to");
    walk("--to 1,1").failed(2, "--from");
    walk("--from 1N 1E --to 1,1").failed(2, "in quotes");
    walk("--from 1,1 --to 2,2 --every 0").failed(2, "--every");
    walk("--from 1,1 --to 1e9,2").failed(2, "raise --every");
    walk("--from 1,1 --to 2,2 --slope 91").failed(2, "slope");
  }
}
