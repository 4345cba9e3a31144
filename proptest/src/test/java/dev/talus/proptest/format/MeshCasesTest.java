package dev.talus.proptest.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.Shared;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that other readers get wrong. */
class MeshCasesTest {
  private static final String FLOOR = "v 0 3 0\nv 0 3 4\nv 4 3 4\n";

  @TempDir Path directory;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private static float down(Path file) throws IOException {
    Placement model = Placement.of(MeshFiles.read(file)).at(50, 50, 0);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), Grid.of(64, 64), edit -> edit.place(model));
        Snapshot now = world.snapshot()) {
      return now.ground(Probe.collisionDown(), 51, 48);
    }
  }

  /** Each row changes a piece of the file's text. Its fourth accessor raises every vertex by 2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "skinned | asset | asset | 3",
        "skinned | {}] | {\"translation\": [0, 1.5, 0]}] | 4.5",
        "skinned | \"skin\": 0, | '' | 8",
        "skinned | 2}}]} | 2}, \"targets\": [{\"POSITION\": 3}]}], \"weights\": [0.5]} | 4",
        "twosided | asset | asset | 3",
        "twosided | true | false | 0",
        "twosided | \"material\": 0}] | \"material\": 0, \"targets\": [{\"POSITION\": 3}]}], \"weights\": [1] | 5"
      })
  void gltfIsPosedAsItsSpecificationSays(String name, String from, String to, float height)
      throws IOException {
    String text = Files.readString(Shared.file("fixtures/awkward/" + name + ".gltf"));
    assertThat(text).contains(from);
    assertThat(down(write("a.gltf", text.replace(from, to)))).isEqualTo(height);
  }

  @ParameterizedTest
  @CsvSource({"false, 12", "true, 24"})
  void aTwoSidedSolidGetsBacksOnlyIfItIsInsideOut(boolean invert, int triangles)
      throws IOException {
    Path file = directory.resolve("a.gltf");
    MeshFiles.write(Mesh.box(2, 2, 2), file, MeshOptions.defaults().withInvert(invert));
    write(
        "a.gltf",
        Files.readString(file).replace("\"material_0\"", "\"material_0\", \"doubleSided\": true"));
    assertThat(MeshFiles.read(file).triangleCount()).isEqualTo(triangles);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"f 1 2\nf\nf 1 2 3", "v 9 9 9 nan -1.#IND red\nvn nan\nvt x\nf 1/x/ 2//-0 3/9/9"})
  void anObjsHarmlessJunkIsSkipped(String rest) throws IOException {
    assertThat(down(write("a.obj", FLOOR + rest))).isEqualTo(3);
  }

  @Test
  void aFaceOfAHundredThousandCornersIsRefused() throws IOException {
    Path file = write("a.obj", FLOOR + "f" + " 1 2 3".repeat(33_334));
    assertThatIOException()
        .isThrownBy(() -> MeshFiles.read(file))
        .withMessageContainingAll("line 4", "10000 corners");
  }

  @Test
  void stlHasZUpAsTextOrBinary() throws IOException {
    String text =
        "solid my vertex\r\nfacet normal 0 0 0\r\nouter loop\r\nvertex 0 0 3\r\nVERTEX 0 -4 3e0\r\nvertex 4 -4 3\r\nendloop\r\nendfacet\r\n";
    assertThat(down(write("a.STL", text + "endsolid"))).isEqualTo(3);
    assertThatIOException()
        .isThrownBy(() -> down(write("b.stl", text)))
        .withMessageContaining("cut short");
    ByteBuffer binary =
        ByteBuffer.allocate(134).order(ByteOrder.LITTLE_ENDIAN).put(SampleFiles.utf8("solid too"));
    binary.position(80).putInt(1).put(SampleFiles.r32(0, 0, 1, 0, 0, 3, 0, -4, 3, 4, -4, 3));
    assertThat(down(Files.write(directory.resolve("c.stl"), binary.array()))).isEqualTo(3);
    Path cut = Files.write(directory.resolve("d.stl"), Arrays.copyOf(binary.array(), 120));
    assertThatIOException().isThrownBy(() -> down(cut)).withMessageContaining("cut short");
  }
}
