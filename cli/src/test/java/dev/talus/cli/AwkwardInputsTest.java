package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Mesh;
import dev.talus.cli.console.Streams;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lists with rows that are no points, pipes that stay open, and meshes in odd places. */
class AwkwardInputsTest {
  private static final String POINTS =
      "Old Well,120.5,130.25\nMill Pond,1100.75,1140.5\nNorth Gate,100.25,150.75\nHill Top,128.5,128.5\n";

  @TempDir static Path directory;
  private static Path world;

  @BeforeAll
  static void createWorld() {
    world = directory.resolve("world");
    talus("create", world, "--size=256", "--fill=20").succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | Total,1450.00,1550.00 | 4",
        "'' | Average,362.5,387.5 | 4",
        "'' | TOTAL,, | 4",
        "'' | Total,12,13 | 5",
        "'' | Last,1450,1550 | 5",
        ",-,- | '' | 4",
        "---,---,--- | '' | 4",
        "text,[m],[m] | '' | 4"
      })
  void unitsAndTotalsAreNoPoints(String above, String below, int points) {
    assertThat(piped("name,x,y\n" + above + "\n" + POINTS + below, "height", world).succeeded())
        .hasLineCount(1 + points);
  }

  @Test
  void aColumnOfDistancesIsNotIgnored() {
    String rays = "x,y,z,dx,dy,dz,Distance (m)\n5,5,30,0,0,-1,4\n";
    piped(rays, "ray", world).failed(1, "rename it range", "--range");
    assertThat(piped(rays, "ray", world, "--range=inf").succeeded()).contains(",4,10.0,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "height | '' | 1,2 | ,20.0",
        "height | name,y,x | a,1,2 | ,20.0",
        "ray | '' | 1,2,30,0,0,-1 | ,10.0,"
      })
  @Timeout(60)
  void eachRowOfAnOpenPipeIsAnsweredAtOnce(String command, String header, String row, String answer)
      throws IOException {
    Pipe questions = Pipe.open();
    Pipe answers = Pipe.open();
    Streams streams =
        new Streams(
            Channels.newInputStream(questions.source()),
            new BufferedWriter(Channels.newWriter(answers.sink(), UTF_8)),
            new PrintWriter(new StringWriter()));
    CompletableFuture<Integer> exit =
        CompletableFuture.supplyAsync(
            () -> Main.run(streams, command, world.toString()), job -> new Thread(job).start());
    try (BufferedReader in = new BufferedReader(Channels.newReader(answers.source(), UTF_8));
        OutputStream out = Channels.newOutputStream(questions.sink())) {
      out.write((header + "\n" + row + "\n").stripLeading().getBytes(UTF_8));
      assertThat(in.readLine()).contains("x", "y");
      assertThat(in.readLine()).startsWith(row).contains(answer);
      out.write((row + "\r\n").getBytes(UTF_8));
      assertThat(in.readLine()).startsWith(row).contains(answer);
    }
    assertThat(exit.join()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 2 3 | 5000,50,30 | outside the terrain",
        "1 2 3 | 50,50,5 | under the ground",
        "1 3 2 | 50,50,30 | --invert",
        "1 2 3 | 50,50,20 | ''"
      })
  void placeSaysWhatLooksWrong(String face, String at, String note) throws IOException {
    Path mesh =
        Files.writeString(directory.resolve("floor.obj"), "v 0 0 0\nv 0 0 4\nv 4 0 4\nf " + face);
    Run run = talus("place", world, mesh, "--at", at);
    assertThat(run.succeeded()).matches("\\d+\n");
    assertThat(run.err()).contains(note).hasLineCount(note.isEmpty() ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "false, -1", "true, 1"})
  void anInsideOutSolidIsNoticed(boolean invert, int scale) throws IOException {
    Path mesh = directory.resolve("box.obj");
    MeshFiles.write(
        Mesh.box(2, 2, 2), mesh, MeshOptions.defaults().withInvert(invert).withOverwrite(true));
    Run run = talus("place", world, mesh, "--at=90,90,25", "--scale=" + scale + ",1,1");
    run.succeeded();
    assertThat(run.err().contains("--invert")).isEqualTo(invert);
  }
}
