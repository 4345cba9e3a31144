package dev.talus.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Mesh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshWritingTest {
  @TempDir Path directory;

  /** A square of 2 m in two materials, the greater first. */
  private static Mesh square(double x, double y) {
    return Mesh.of(
        new double[] {x, y, 1, x + 2, y, 2, x + 2, y + 2, 3, x, y + 2, 4.5},
        new int[] {0, 1, 2, 0, 2, 3},
        new int[] {65535, 7});
  }

  /** Each triangle's corners in order, in millimetres. */
  private static List<List<Long>> faces(Mesh mesh) {
    double[] vertices = mesh.vertices();
    int[] triangles = mesh.triangles();
    List<List<Long>> faces = new ArrayList<>();
    for (int t = 0; t < triangles.length; t += 3) {
      List<Long> face = new ArrayList<>();
      for (int n = 0; n < 9; n++) {
        face.add(Math.round(1000 * vertices[3 * triangles[t + n / 3] + n % 3]));
      }
      faces.add(face);
    }
    return faces;
  }

  @ParameterizedTest
  @CsvSource({"a.obj, Y", "a.OBJ, Z", "a.gltf, Y", "a.gltf, Z", "a.glb, Y", "a.GLB, Z"})
  void aMeshComesBackToTheMillimetreAtMapCoordinates(String name, MeshOptions.Up up)
      throws IOException {
    Mesh mesh = square(388096.001, 3948996.003);
    MeshOptions options = MeshOptions.defaults().withUp(up).withInvert(up == MeshOptions.Up.Z);
    MeshFiles.write(mesh, directory.resolve(name), options);
    assertThat(faces(MeshFiles.read(directory.resolve(name), options)))
        .containsExactlyInAnyOrderElementsOf(faces(mesh));
  }

  @Test
  void objHasYUpAndNamesItsMaterials() throws IOException {
    Path file = directory.resolve("a.obj");
    MeshFiles.write(square(0, 0), file);
    assertThat(file)
        .hasContent(
            """
            v 0 1 0
            v 2 2 0
            v 2 3 -2
            v 0 4.5 -2
            usemtl material_7
            f 1 3 4
            usemtl material_65535
            f 1 2 3
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.obj", "a.gltf", "a.glb"})
  void aFileIsReplacedOnlyOnRequest(String name) throws IOException {
    Path file = Files.writeString(directory.resolve(name), "mine");
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.write(square(0, 0), file))
        .withMessageContaining("already exists");
    assertThat(file).hasContent("mine");
    MeshFiles.write(square(0, 0), file, MeshOptions.defaults().withOverwrite(true));
    assertThat(MeshFiles.read(file).triangleCount()).isEqualTo(2);
  }

  @Test
  void refusesAnEmptyMeshAndAnUnknownSuffix() {
    Mesh empty = Mesh.of(new double[0], new int[0]);
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.write(empty, directory.resolve("a.glb")))
        .withMessageContaining("no triangle");
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.write(square(0, 0), directory.resolve("a.stl")))
        .withMessageContaining(".obj, .gltf or .glb");
    assertThat(directory).isEmptyDirectory();
  }
}
