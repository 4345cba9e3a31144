package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code talus edit} on level ground at 10 m. */
class EditCommandTest {
  @TempDir Path directory;
  private Path world;

  @BeforeEach
  void create() {
    world = level("world");
  }

  private Path level(String name) {
    talus("create", directory.resolve(name), "--size", "40", "--fill", "10").succeeded();
    return directory.resolve(name);
  }

  private Run edit(String words, Object... more) {
    return talus(
        Stream.of(List.of("edit", world), List.of(words.split(" ")), List.of(more))
            .flatMap(List::stream)
            .toArray());
  }

  private List<Float> heights(String... points) {
    return piped(String.join("\n", points), "height", world)
        .succeeded()
        .lines()
        .skip(1)
        .map(row -> Float.valueOf(row.substring(row.lastIndexOf(',') + 1)))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "raise --circle 20,20,4 --value 2 | 12 | 11 | 10",
        "RAISE --circle 20,20,4 --falloff 0 | 11 | 11 | 11",
        "lower --box 24,24,16,16 --value 12 | -2 | -2 | -2",
        "flatten --circle 20,20,4 --value 2 --strength 0.5 | 6 | 8 | 10",
        "set --circle 20,20,3 --value -1 | -1 | -1 | 10",
        "raise --circle 20,20,0 | 11 | 10 | 10",
        "raise --circle 20,20,4 --value 8 --max 15 | 15 | 14 | 10",
        "raise --circle 20,20,4 --value 8 --raise-limit 3 | 13 | 13 | 10",
        "lower --circle 20,20,4 --value 8 --lower-limit -5 --min 0 | 5 | 6 | 10",
        "hole --box 19,19,21,21 | NaN | 10 | 10"
      })
  void eachBrushGivesItsShape(String words, float centre, float halfway, float rim) {
    assertThat(edit(words).succeeded()).isEqualTo("1\n");
    assertThat(heights("20,20", "22,20", "20,16", "25,20"))
        .containsExactly(centre, halfway, rim, 10f);
  }

  @Test
  void smoothSpreadsASpikeAndFlattenFindsTheMean() {
    edit("set --circle 20,20,0 --value 19").succeeded();
    edit("smooth --box 0,0,39,39").succeeded();
    assertThat(heights("20,20", "21,21", "22,20")).containsExactly(11f, 11f, 10f);
    edit("flatten --box 19,19,24,24").succeeded();
    assertThat(heights("19,19", "24,24")).containsOnly(10.25f);
  }

  @Test
  void noiseFollowsItsSeed() {
    edit("noise --box 0,0,39,39 --seed 7 --value 2").succeeded();
    List<Float> rough = heights("3,4", "30,9");
    assertThat(rough).doesNotHaveDuplicates().allMatch(h -> h != 10 && Math.abs(h - 10) <= 2);
    world = level("second");
    edit("noise --box 0,0,39,39 --seed 7 --value 2").succeeded();
    assertThat(heights("3,4", "30,9")).isEqualTo(rough);
  }

  @Test
  void holesCloseAgainAndKeepTheirPaint() {
    edit("hole --circle 20,20,3").succeeded();
    edit("paint --box 20,20,21,21 --value 7").succeeded();
    edit("hole --box 0,0,39,39 --value 0").succeeded();
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      assertThat(List.of(now.material(20.5, 20.5), now.material(21.5, 20.5))).containsExactly(7, 0);
    }
  }

  @Test
  void pasteCopiesAndUndoesAndRevertBlends() {
    Path backup = level("backup");
    edit("set --box 2,2,3,3 --value 30").succeeded();
    edit("paste --box 0,0,5,5 --at 20,10").succeeded();
    edit("paste --box -9,-9,5,5 --from", backup).succeeded();
    edit("revert --box 23,13,23,13 --strength 0.5 --from", backup).succeeded();
    edit("raise --box 23,12,23,12 --value 9 --raise-limit 21 --from", backup).succeeded();
    assertThat(heights("2,2", "22,12", "23,13", "23,12")).containsExactly(10f, 30f, 20f, 31f);
    edit("paste --box 0,0,5,5 --at 36,0").failed(1, "(41.0, 5.0)", "(39.0, 39.0)");
    edit("paste --box 0,0,5,5 --at 0.5,0").failed(1, "must be samples");
  }

  @Test
  void positionsMayBeActiveWorldsCoordinates() {
    Path plain = world;
    world = directory.resolve("aw");
    talus("create", world, "--preset", "activeworlds").succeeded();
    edit("raise --value 4 --circle", "12N 3W 0.2a 90, 20").succeeded();
    edit("set --value 7 --box", "1s 1e,2S, 2E").succeeded();
    edit("paste --box", "12N 3W,12N 2W", "--at", "mars .0n 50,0w").succeeded();
    assertThat(heights("-30,120", "-20,120", "15,-15", "-500,0", "-490,0"))
        .containsExactly(4f, 2f, 7f, 4f, 2f);
    edit("paste --box 0,0,5,5 --from", plain).failed(1, "does not resample");
    edit("revert --box 0,0,5,5 --from", plain).failed(1, "same samples");
  }

  @Test
  void aStrokeThatMissesSaysSo() {
    Run run = edit("raise --circle 100,100,5");
    assertThat(run.err()).contains("nothing changed", "(39.0, 39.0)");
    long before = Long.parseLong(run.succeeded().strip());
    assertThat(edit("hole --box 90,90,99,99").succeeded()).isEqualTo(before + "\n");
    assertThat(edit("raise --circle 10,10,5").succeeded()).isEqualTo(before + 1 + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "raise --value 1 | --circle or --box",
        "hole --circle 1,1,1 --strength 0 | --strength does not go with hole",
        "raise --circle 1,1,1 --box 0,0,1,1 | --circle or --box",
        "raise --circle 1,1 | X,Y,R",
        "raise --circle 1N2N,3 | X,Y,R",
        "raise --circle 1,1,-1 | negative",
        "raise --circle 1,1,1 --value NaN | not a number",
        "raise --circle 1,1,1 --value 1e39 | finite",
        "raise --circle 1,1,1 --seed 3 | --seed does not go with raise",
        "set --circle 1,1,1 | needs --value",
        "paint --circle 1,1,1 --value 1.5 | whole number",
        "smooth --circle 1,1,1 --reach 17 | 1 to 16",
        "revert --circle 1,1,1 | needs --from",
        "dig --circle 1,1,1 | RAISE"
      })
  void aMistakeIsNamedAndMakesNoRevision(String words, String cause) {
    edit(words).failed(2, cause);
    assertThat(edit("raise --circle 1,1,1").succeeded()).isEqualTo("1\n");
  }
}
