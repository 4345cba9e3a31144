package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.params.provider.ValueSource;

/** Level ground at 10 m with a hole at (40, 40), a spike at (50, 50) and a roof over (20, 20). */
class RayCommandTest {
  @TempDir static Path directory;
  private static Path world;

  @BeforeAll
  static void create() throws IOException {
    world = directory.resolve("world");
    Path roof =
        Files.writeString(
            directory.resolve("roof.obj"), "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4");
    talus("create", world, "--size", "65", "--fill", "10").succeeded();
    talus("edit", world, "paint", "--box", "0,0,9,9", "--value", "7").succeeded();
    talus("edit", world, "hole", "--circle", "40,40,2").succeeded();
    talus("edit", world, "raise", "--circle", "50,50,0", "--value", "4").succeeded();
    talus("place", world, roof, "--at", "20,20,14", "--up", "z").succeeded();
  }

  private static Run run(String command, String table, String... options) {
    return piped(table, Stream.concat(Stream.of(command, world), Stream.of(options)).toArray());
  }

  private static List<String> column(String name, Run run) {
    List<List<String>> rows =
        run.succeeded().lines().map(row -> List.of(row.split(",", -1))).toList();
    return rows.stream().skip(1).map(row -> row.get(rows.getFirst().indexOf(name))).toList();
  }

  @Test
  void aHitHasItsDistancePointAndNormalAndAMissIsNaN() {
    assertThat(run("ray", "1,2,14,6,0,-8,100\n1,2,14,0,0,1,100\n").succeeded())
        .isEqualTo(
            """
            x,y,z,dx,dy,dz,range,distance,hit_x,hit_y,hit_z,nx,ny,nz
            1,2,14,6,0,-8,100,5.0,4.0,2.0,10.0,0.0,0.0,1.0
            1,2,14,0,0,1,100,NaN,NaN,NaN,NaN,NaN,NaN,NaN
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "5,5,20,0,0,-1,9.99 | NaN",
        "5,5,20,0,0,-1,10.01 | 10.0",
        "5,5,20,0,0,-1,1e300 | 10.0",
        "5,5,20,0,0,-1,inf | 10.0",
        "5,5,20,0,0,-1,nan | NaN",
        "5,5,20,0,0,-1,-1 | NaN",
        "5,5,20,0,0,-250 | 10.0",
        "5,5,20,0,0,0 | NaN",
        "5,5,20,0,nan,-1 | NaN",
        "5,5,7,0,0,1 | 3.0",
        "40,40,20,0,0,-1 | NaN"
      })
  void rangesDirectionsAndHolesFollowTheLibrary(String row, String distance) {
    assertThat(column("distance", run("ray", row))).containsExactly(distance);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"--sphere | 0.5 | 9.5", "--capsule | 0.3,2 | 9.0", "--box | 1, 2, 3 | 8.5"})
  void aShapeIsSweptWithTheSameColumns(String option, String sizes, String distance) {
    assertThat(run("ray", "5,5,20,0,0,-1,99\n", option, sizes).succeeded())
        .startsWith(
            "x,y,z,dx,dy,dz,range,distance,hit_x,hit_y,hit_z,nx,ny,nz\n5,5,20,0,0,-1,99,"
                + distance
                + ",")
        .endsWith(",10.0,0.0,0.0,1.0\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--sphere -1 | radius must be from 0",
        "--sphere NaN | is not a radius",
        "--capsule 1,1 | includes its caps",
        "--box 1,2 | is not X,Y,Z",
        "--sphere 1 --box 1,1,1 | only one of",
        "--sphere 1 --sight | takes no shape"
      })
  void aShapeThatMakesNoSenseIsAUsageError(String options, String message) {
    Run run = run("ray", "", options.split(" "));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void theRangeOptionFillsInOnlyForRowsWithoutOne() {
    assertThat(column("distance", run("ray", "5,5,20,0,0,-1\n5,5,20,0,0,-1,50\n", "--range", "5")))
        .containsExactly("NaN", "10.0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffShots\r\n\r\nDir Z;Dir Y;Dir X;Z;Y;X;Max range (m)\r\n-0,8;0;0,6;14;2;1;9,5\r\n",
        "name\tox\toy\toz\tdx\tdy\tdz\nfirst\t1\t2\t14\t3\t0\t-4\n",
        "1 2 14 3 0 -4 9\n",
        "0.2N 0.1E 1.4a,3,0,-4,9\n",
        "from,dx,dy,dz\n0.2N 0.1E 1.4a 90,3,0,-4\n"
      })
  void everyFormGivesTheSameHit(String table) {
    assertThat(column("hit_x", run("ray", table))).containsExactly("4.0");
  }

  @Test
  void theTargetDecidesWhatIsHitAndIdsSayWhich() {
    String down = "20,21,20,0,0,-1\n5,5,20,0,0,-1\n";
    Run both = run("ray", down, "--ids");
    assertThat(column("distance", both)).containsExactly("6.0", "10.0");
    assertThat(column("placement", both)).containsExactly("1", "");
    assertThat(column("material", both).getLast()).isEqualTo("7");
    assertThat(column("distance", run("ray", down, "--against", "terrain"))).containsOnly("10.0");
    Run town = run("ray", down, "--against", "TOWN", "--ids");
    assertThat(column("distance", town)).containsExactly("6.0", "NaN");
    assertThat(column("material", town).getLast()).isEmpty();
  }

  @Test
  void sightLinesSayWhetherTheyAreBlocked() {
    String lines = "45,50,12,55,50,12\n45,50,15,55,50,15\n2N 2E 1a,2N 2E 2a\n";
    assertThat(column("blocked", run("ray", lines, "--sight")))
        .containsExactly("true", "false", "true");
    assertThat(
            column(
                "blocked",
                run("ray", "from,to\n2N 2E 1a,2N 2E 2a", "--sight", "--against", "terrain")))
        .containsExactly("false");
  }

  @Test
  void aLongListKeepsEachAnswerWithItsRow() {
    List<String> distances =
        column(
            "distance", run("ray", "5,5,11,0,0,-1\n5,5,12,0,0,-1\n5,5,13,0,0,-1\n".repeat(1000)));
    assertThat(String.join(" ", distances) + " ").isEqualTo("1.0 2.0 3.0 ".repeat(1000));
  }

  @Test
  void aFootprintLandsOnTheHighestTerrainUnderIt() {
    assertThat(column("height", run("height", "51,50\n50,50.25\n20,20\n40,40\n", "--land", "0.5")))
        .containsExactly("12.0", "14.0", "10.0", "NaN");
  }

  @Test
  void mistakesAreNamed() {
    run("ray", "5,5,20,0,0,-1\n5,5,20,0,0\n").failed(1, "line 2", "dz is missing");
    run("ray", "5,5,20,0,0,-1,9\n5,5,20,0,0,-1,far\n").failed(1, "line 2", "range", "far");
    run("ray", "5,5,20,0,0,-1,far\n5,5,20,0,0,-1,9\n").failed(1, "line 1", "range", "far");
    run("ray", "0.5N 0.5E,0,0,-1\n").failed(1, "line 1", "z is missing");
    run("ray", "x,y,z\n1,2,3\n").failed(1, "line 1", "x,y,z,dx,dy,dz");
    run("ray", "", "--range", "-1").failed(2, "negative");
    run("ray", "", "--sight", "--ids").failed(2, "--sight");
    run("height", "", "--land", "-1").failed(2, "radius");
    run("height", "", "--land", "1", "--mode", "up").failed(2, "--mode does not go with --land");
  }
}
