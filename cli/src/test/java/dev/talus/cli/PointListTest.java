package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.World;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people save and type them, on ground whose height is x + 100 y. */
class PointListTest {
  private static final String ANSWER = "x,y,height\n1.5,2,201.5\n-3,4,397.0\n";

  @TempDir static Path world;

  @BeforeAll
  static void create() {
    Grid grid = Grid.of(2, 2).withStep(16, 16).withOrigin(-8, 0);
    World.create(world, grid, edit -> edit.setHeights(0, 0, 2, 2, new float[] {-8, 8, 1592, 1608}))
        .close();
  }

  private static String height(String table) {
    return piped(table, "height", world).succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2\n-3,4\n",
        "1.5,2\r\n-3,4",
        "1.5,2\r-3,4\r",
        "\ufeffx,y\n1.5,2\n-3,4\n",
        " X , Y \n 1.5 , 2 \n\n , \n-3,4,,\n\n",
        "\"x\", \"y\"\n\"1.5\", \"2\"\n\"-3\",\"4\"\n",
        "x;y\n1,5;2\n;\n−3;4\n",
        "sep=;\n1,5;2\n-3;4\n",
        "1.5\t2\n-3\t4\n",
        "x   y\n  1.5   2\n-3 4 \n",
        "Survey of 3 May, north field\n\nEasting (m),Northing (m)\n1.5,2\n-3,4\n",
        "x and y of the wells\nx,y\n1.5,2\n-3,4\n",
        "# columns: x y\n1.5 2\n-3 4\n",
        "# x y\n1.5,2\n-3,4\n",
        "# x,y\nx,y\n1.5,2\n-3,4\n",
        "Wells\n1.5,2\n-3,4\n",
        "```csv\nx,y\n1.5,2\n-3,4\n```\n",
        "１．５,２\n－３,４\n",
        "#NOTE\n1.5,2\n#0,0\n-3,4\n",
        "x,y\n[m],[m]\n1.5,2\n-3,4\n",
        "Location\n1.5,2\n-3,4\n",
        "0.2N 0.15E\n.4n .3w\n",
        "mars 0.2N 0.15E 90\n-3,4\n",
        "1.5,2\n0.4N, 0.3W\n",
        "0,2N;0,15E\n-3;4\n",
        "0,2N 0,15E\n0,4N 0,3W\n",
        "1.5 2\n0.4N 0.3W\n",
        "x,y\n0.15E,0.2N\n0.4N 0.3W 5a\n",
        "# x,y\n1.5,2\n# moved, twice\n-3,4\n"
      })
  void everyFormGivesTheSameAnswer(String table) {
    assertThat(height(table)).isEqualTo(ANSWER);
  }

  @Test
  void utf16IsKnownByItsMark() {
    assertThat(piped("x\ty\r\n1.5\t2\r\n-3\t4".getBytes(UTF_16), "height", world).succeeded())
        .isEqualTo(ANSWER);
  }

  @Test
  void otherColumnsPassThroughAsText() {
    assertThat(height("name,Y,X,z\n\"Zoë, \"\"the well\"\"\",2,1,-7\n=1+1,0,0\n#7,0,1,0\n"))
        .isEqualTo(
            "name,y,x,z,height\n\"Zoë, \"\"the well\"\"\",2,1,-7,201.0\n'=1+1,0,0,,0.0\n\"#7\",0,1,0,1.0\n");
    assertThat(height("x, y, id, note\n1, 2, 007, \" a\nb \"\n"))
        .isEqualTo("x,y,id,note,height\n1,2,007,\" a\nb \",201.0\n");
    assertThat(height("0,1\n1,2,3\n")).isEqualTo("x,y,z,height\n0,1,,100.0\n1,2,3,201.0\n");
  }

  @Test
  void activeWorldsCoordinatesComeOutAsMetres() {
    assertThat(height("0.2N 0.1E\n0N 0W -.25a 270\n0N,0W,1a\n0N 0W,7\n"))
        .isEqualTo("x,y,z,height\n1,2,,201.0\n0,0,-2.5,0.0\n0,0,10,0.0\n0,0,7,0.0\n");
    assertThat(height("0.2N 0.1E,well\n0N 0W 1a,tower\n"))
        .isEqualTo("x,y,z,column4,height\n1,2,,well,201.0\n0,0,10,tower,0.0\n");
    assertThat(height("Name;Position;Note\nwell;0.2N 0.1E 3a;dry\ngate;0n 0w\n"))
        .isEqualTo(
            "Name,Position,x,y,z,Note,height\nwell,0.2N 0.1E 3a,1,2,30,dry,201.0\ngate,0n 0w,0,0,,,0.0\n");
    assertThat(height("North,East,house\n0.2N,0.1E,3a\n"))
        .isEqualTo("y,x,house,height\n2,1,3a,201.0\n");
  }

  @Test
  void anAnswerNeverSharesItsNameWithAColumnThatCameIn() {
    assertThat(height(height(height("1,2"))))
        .isEqualTo("x,y,input_height,input_input_height,height\n1,2,201.0,201.0,201.0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,234,567.5", "1.234.567,5", "1'234'567.5", "1\u00a0234\u00a0567,5"})
  void thousandsSeparatorsAreReadWhereTheyCanBeNothingElse(String x) {
    assertThat(height("x;y\n" + x + ";2\n")).isEqualTo("x,y,height\n1234567.5,2,NaN\n");
  }

  @Test
  void noPointsGiveJustTheHeader() {
    assertThat(height("")).isEqualTo("x,y,height\n").isEqualTo(height("x,y\n"));
  }

  @Test
  void wildPositionsHaveNoGround() {
    assertThat(height("nan,1\n1,-inf\n1e30,1\n"))
        .isEqualTo("x,y,height\nNaN,1,NaN\n1,-Infinity,NaN\n1e30,1,NaN\n");
  }

  @Test
  void aLongTableKeepsEveryRow() {
    assertThat(height("1.5,2\n".repeat(100_001)))
        .isEqualTo("x,y,height\n" + "1.5,2,201.5\n".repeat(100_001));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x,y/1,2//3,abc | line 4 | not a number",
        "1,2/3 | line 2 | y is missing",
        "1,abc/3,4 | line 1 | neither a row",
        "a,b/3,4 | line 1 | a row x,y nor a header",
        "hello | line 1 | neither a row",
        "1,5,2,5 | line 1 | decimal commas",
        "x,y/1,5,2,5 | line 2 | 4 fields",
        "x,y/\"1,234\",2 | line 2 | thousands",
        "x;y/1,5;1.234 | line 2 | thousands",
        "x;y/7;8/1.234;2/1,5;2 | line 3 | thousands",
        "x;y/1,234;2/1.5;2 | line 2 | thousands",
        "x;y/388.565;3.948.535 | line 2 | thousands",
        "x;y/3,948,535;388,565 | line 2 | thousands",
        "x,y/1,2/#####,130/3,4 | line 3 | not a number",
        "#####,#####/1,2 | line 1 | neither a row",
        "x,y/1,2/#REF!,2 | line 3 | not a number",
        "#VALUE!,2/1,2 | line 1 | neither a row",
        "name,position/gate,here/well,1N 2W | line 2 | not a position",
        "x,y,East/1,2,3 | line 1 | two columns",
        "1N 2W/1N 2S | line 2 | not a number",
        "well,1N 2W | line 1 | neither a row",
        "name,position/well,1N 2W/gate,here | line 3 | not a position",
        "x;y/1,234,5;2 | line 2 | not a number",
        "1,2/5d,2 | line 2 | not a number"
      })
  void aBadOrAmbiguousRowIsNamed(String table, String line, String cause) {
    piped(table.replace('/', '\n'), "height", world).failed(1, line + ":", cause);
  }

  @Test
  void textThatIsNotUtf8IsNotPassedOnGarbled() {
    piped("x,y,name\n1,2,Zürich\n".getBytes(ISO_8859_1), "height", world)
        .failed(1, "line 2", "UTF-8", "--encoding");
  }

  @Test
  void anEncodingCanBeNamedAndAMarkOverridesIt() {
    for (Charset saved : List.of(ISO_8859_1, UTF_16)) {
      byte[] table = "x,y,name\n1,2,Zürich\n".getBytes(saved);
      assertThat(piped(table, "height", world, "--encoding", "windows-1252").succeeded())
          .endsWith("1,2,Zürich,201.0\n");
    }
    piped("1,2", "height", world, "--encoding", "klingon").failed(2, "klingon");
  }

  @Test
  void aSpreadsheetsErrorIsNotAComment() {
    piped("x,y\n#DIV/0!,2\n", "height", world).failed(1, "line 2", "#DIV/0!");
    piped("1;2\n#N/A;#N/A\n", "height", world).failed(1, "line 2", "#N/A");
  }

  @Test
  void anOpenQuoteDoesNotSwallowRowsSilently() {
    piped("x,y,name\n1,2,\"well\n3,4,tower\n", "height", world).failed(1, "quote");
    piped("x,y,name\n1,2,\"" + "3,4,tower\n".repeat(200_000), "height", world).failed(1, "quote");
  }
}
