package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Brush;
import dev.talus.Detail;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.MeshFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeshCommandTest {
  @TempDir static Path world;
  @TempDir Path directory;

  @BeforeAll
  static void makeAHillWithAHoleAndAPath() {
    World.create(
            world,
            Grid.of(257, 161),
            edit -> {
              edit.brushCircle(Brush.raise(30), 128, 80, 70);
              edit.fillHoles(10, 10, 4, 4, true);
              edit.fillMaterials(0, 33, 256, 1, 5);
            })
        .close();
  }

  private Run mesh(String name, String options) {
    Stream<Object> command = Stream.of("mesh", world, directory.resolve(name));
    return talus(Stream.concat(command, Stream.of(options.split(" ", -1))).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.glb  | --error 0                       | 81888
          a.obj  | --box 0,0,20,19.5               | 768
          a.gltf | --page 200,150                  | 8192
          a.glb  | --from 128,150 --distance 5 --growth 0 | 16384
          """)
  void writesEveryCellThatIsAskedFor(String name, String options, int triangles)
      throws IOException {
    Run run = mesh(name, options);
    assertThat(run.succeeded()).isEmpty();
    assertThat(run.err()).contains(triangles + " triangles");
    assertThat(MeshFiles.read(directory.resolve(name)).triangleCount()).isEqualTo(triangles);
  }

  @Test
  void givesTheLibrarysMeshForAViewpoint() throws IOException {
    mesh("a.obj", "--error 0.01 --from 90,70 --near 20 --growth 0.02 --no-materials").succeeded();
    Detail detail = Detail.within(0.01).withViewpoint(90, 70, 20, 0.02).withMaterials(false);
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      Mesh expected = now.mesh(now.grid().area(), detail);
      assertThat(expected.triangleCount()).isBetween(1000, 20_000);
      MeshFiles.write(expected, directory.resolve("b.obj"));
    }
    assertThat(directory.resolve("a.obj")).hasSameTextualContentAs(directory.resolve("b.obj"));
  }

  @Test
  void keepsZUpAndReplacesAFileOnRequest() throws IOException {
    Path file = Files.writeString(directory.resolve("a.obj"), "mine");
    mesh("a.obj", "--box 1,2,2,3").failed(1, "already exists");
    assertThat(file).hasContent("mine");
    mesh("a.obj", "--box 1,2,2,3 --up z --overwrite").succeeded();
    assertThat(Files.readAllLines(file)).contains("v 1 2 0", "v 2 3 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.stl | --error 1                 | 1 | .obj, .gltf or .glb
          a.obj | --box 11,11,13,13         | 1 | no ground
          a.obj | --page 900,0              | 1 | no ground
          a.obj | --error -1                | 2 | 0 or more
          a.obj | --growth 0.1              | 2 | need --from
          a.obj | --from 1,1 --distance -1  | 2 | negative
          a.obj | --page 1,1 --box 0,0,9,9  | 2 | only one of
          """)
  void refusesInOneLineAndWritesNothing(String name, String options, int code, String cause) {
    mesh(name, options).failed(code, cause);
    assertThat(directory).isEmptyDirectory();
  }
}
