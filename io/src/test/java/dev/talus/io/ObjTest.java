package dev.talus.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Mesh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjTest {
  private static final String SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
  private static final MeshOptions Z_UP = MeshOptions.defaults().withUp(MeshOptions.Up.Z);

  @TempDir Path directory;

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("model.OBJ"), text);
  }

  /** Each triangle's area seen from above: negative if it faces down. */
  static double[] areas(Mesh mesh) {
    double[] v = mesh.vertices();
    int[] t = mesh.triangles();
    return IntStream.range(0, mesh.triangleCount())
        .mapToDouble(
            n -> {
              int a = 3 * t[3 * n];
              int b = 3 * t[3 * n + 1];
              int c = 3 * t[3 * n + 2];
              return ((v[b] - v[a]) * (v[c + 1] - v[a + 1]) - (v[b + 1] - v[a + 1]) * (v[c] - v[a]))
                  / 2;
            })
        .toArray();
  }

  @Test
  void turnsYUpAndKeepsEveryDigit() throws IOException {
    Mesh mesh = MeshFiles.read(file("v 500000.123 2 -5400000.456\nv 4 5 6\nv 7 8 10\nf 1 2 3"));
    assertThat(mesh.vertices()).containsExactly(500000.123, 5400000.456, 2, 4, -6, 5, 7, -10, 8);
  }

  @Test
  void fansPolygonsAndInverts() throws IOException {
    Path file = file(SQUARE + "f 1 2 3 4");
    assertThat(MeshFiles.read(file, Z_UP).triangles()).containsExactly(0, 1, 2, 0, 2, 3);
    assertThat(areas(MeshFiles.read(file, Z_UP.withInvert(true)))).containsExactly(-0.5, -0.5);
  }

  @Test
  void readsWhatExportersWrite() throws IOException {
    Mesh plain = MeshFiles.read(file(SQUARE + "f 1 2 3 4"));
    String text =
        String.join(
            "\r\n",
            "\ufeffv 0 0 0 1 0.5 0",
            "# C:\\models\\",
            "mtllib absent.mtl",
            "v\t1 0 0 # east",
            "",
            "  V 1e0 1 0",
            "v 0 \\",
            "1 0",
            "vn nan nan nan",
            "g",
            "l 1 2",
            "f -4/1/1 -3//1 \\",
            " -2/9 -1",
            "f 1 1 2");
    assertThat(MeshFiles.read(file(text))).isEqualTo(plain);
    assertThat(MeshFiles.read(file("f 1 2 3 4\n" + SQUARE))).isEqualTo(plain);
  }

  @Test
  void aNegativeCornerCountsBackFromItsOwnLine() throws IOException {
    Path file = file("v 0 0 0\nv 1 0 0\nv 1 1 0\nf -3 -2 -1\nv 0 1 0\nf -4 -2 -1");
    assertThat(MeshFiles.read(file, Z_UP).triangles()).containsExactly(0, 1, 2, 0, 2, 3);
  }

  @Test
  void numbersMaterialsByFirstUse() throws IOException {
    Path file =
        file(SQUARE + "usemtl oak #1\nf 1 2 3\nusemtl oak #2\\\nf 1 3 4\nusemtl oak #1\nf 2 3 4");
    assertThat(MeshFiles.read(file).materials()).containsExactly(0, 1, 0);
  }

  @Test
  void coversAConcaveFaceExactlyFromAnyCornerEitherWayRound() throws IOException {
    String u =
        "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nv 0 1 0\nf ";
    List<String> corners =
        new ArrayList<>(IntStream.rangeClosed(1, 9).mapToObj(String::valueOf).toList());
    for (int sign : new int[] {1, -1}) {
      for (int first = 0; first < corners.size(); first++) {
        double sum = 0;
        for (double area : areas(MeshFiles.read(file(u + String.join(" ", corners)), Z_UP))) {
          assertThat(sign * area).isPositive();
          sum += sign * area;
        }
        assertThat(sum).isEqualTo(7);
        Collections.rotate(corners, 1);
      }
      Collections.reverse(corners);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "v 0 nan 0, finite",
    "v 0 1e999 0, finite",
    "v 0 2e9 0, within",
    "v 1 2, three coordinates",
    "f 1 2 5, out of range",
    "f 0 1 2, counted from 1",
    "f 1 2 -5, out of range",
    "f 1 2 4294967299, number of a vertex",
    "v 1 2 3 v 4 5 6, share a line"
  })
  void refusesABadLineByItsNumber(String line, String words) throws IOException {
    Path file = file(SQUARE + "\nf 1 2 3\n" + line + "\nf 1 3 4\n");
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.read(file))
        .withMessageContainingAll("model.OBJ, line 7: ", words);
  }

  @Test
  void refusesFilesThatHoldNoMesh() throws IOException {
    Path flat = file(SQUARE + "f 1 2 2");
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.read(flat))
        .withMessageContaining("no triangle");
    Path other = Files.writeString(directory.resolve("model.3ds"), SQUARE);
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.read(other))
        .withMessageContaining(".obj, .gltf, .glb or .stl");
  }
}
