package dev.talus.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Mesh;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GltfTest {
  private static final String NODES = "'nodes':[{'mesh':0}]";
  private static final String URI = "'uri':'Square%20+1.bin',";

  /** A unit square whose corners zigzag, with a fourth float after each. Quotes are single here. */
  private static final String SQUARE =
      """
      {'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],
       'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':1}]}],
       'materials':[{},{'alphaMode':7}],'images':[{'uri':'absent.png'}],
       'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},
                    {'bufferView':1,'componentType':5121,'count':6,'type':'SCALAR'}],
       'bufferViews':[{'buffer':0,'byteLength':64,'byteStride':16},{'buffer':0,'byteOffset':64,'byteLength':12}],
       'buffers':[{'uri':'Square%20+1.bin','byteLength':76}]}
      """;

  @TempDir Path directory;
  private final ByteBuffer data = ByteBuffer.allocate(76).order(LITTLE_ENDIAN);

  GltfTest() {
    data.asFloatBuffer().put(new float[] {0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0, 9});
    data.put(64, new byte[] {0, 1, 2, 2, 1, 3, 0, 1, 3, 2});
  }

  private static Mesh read(Path file) throws IOException {
    return MeshFiles.read(file, MeshOptions.defaults().withUp(MeshOptions.Up.Z));
  }

  private Mesh read(String json) throws IOException {
    Files.write(directory.resolve("square +1.BIN"), data.array());
    return read(Files.writeString(directory.resolve("model.gltf"), json.replace('\'', '"')));
  }

  private void refused(String json, String... words) {
    assertThatIOException()
        .isThrownBy(() -> read(json))
        .withMessageContaining("model.gltf: ")
        .withMessageContainingAll(words);
  }

  @Test
  void readsTheSameFromAFileADataUriAndAGlb() throws IOException {
    Mesh mesh = read("\ufeff" + SQUARE);
    assertThat(mesh.vertices()).containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    assertThat(mesh.triangles()).containsExactly(0, 1, 2, 2, 1, 3);
    assertThat(mesh.materials()).containsExactly(1, 1);
    String base64 = Base64.getEncoder().encodeToString(data.array());
    assertThat(
            read(
                SQUARE.replace(URI, "'uri':'data:application/gltf-buffer;base64," + base64 + "',")))
        .isEqualTo(mesh);

    byte[] json = "%-1000s".formatted(SQUARE.replace(URI, "").replace('\'', '"')).getBytes(UTF_8);
    ByteBuffer glb = ByteBuffer.allocate(1104).order(LITTLE_ENDIAN);
    glb.put("glTF".getBytes(UTF_8)).putInt(2).putInt(1104);
    glb.putInt(1000).put("JSON".getBytes(UTF_8)).put(json);
    glb.putInt(76).put("BIN\0".getBytes(UTF_8)).put(data.array());
    Path file = directory.resolve("model.GLB");
    assertThat(read(Files.write(file, glb.array()))).isEqualTo(mesh);
    for (int length = 0; length < 1104; length++) {
      Files.write(file, Arrays.copyOf(glb.array(), length));
      assertThatIOException().isThrownBy(() -> read(file)).withMessageContaining("model.GLB");
    }
  }

  @Test
  void stripsAndFansFaceOneWay() throws IOException {
    assertThat(ObjTest.areas(read(SQUARE.replace("'indices':1", "'mode':5"))))
        .containsExactly(0.5, 0.5);
    String fan =
        SQUARE
            .replace("'indices':1", "'indices':1,'mode':6")
            .replace("'count':6", "'count':4,'byteOffset':6");
    assertThat(read(fan).triangles()).containsExactly(0, 1, 3, 0, 3, 2);
  }

  @Test
  void appliesAChildsTransformBeforeItsParents() throws IOException {
    String nodes =
        "'nodes':[{'children':[1],'translation':[5400000.125,0,0],'rotation':[0,0,0.7071,0.7071],'scale':[2,3,1]},"
            + "{'mesh':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,1,0,7,1]},{'mesh':0}]";
    assertThat(read(SQUARE.replace(NODES, nodes)).vertices())
        .containsExactly(
            new double[] {
              5400000.125, 2, 7, 5400000.125, 4, 7, 5399997.125, 2, 7, 5399997.125, 4, 7
            },
            within(1e-6));
  }

  @Test
  void aMirroredFloorStillFacesUp() throws IOException {
    assertThat(ObjTest.areas(read(SQUARE.replace("'mesh':0", "'mesh':0,'scale':[-2,1,1]"))))
        .containsExactly(1, 1);
  }

  @Test
  void readsSparseAndQuantizedPositions() throws IOException {
    String sparse =
        "'sparse':{'count':1,'indices':{'bufferView':1,'byteOffset':5,'componentType':5121},'values':{'bufferView':0,'byteOffset':12}},'count':4";
    assertThat(read(SQUARE.replace("'count':4", sparse)).vertices()).endsWith(9, 1, 0);
    data.putShort(16, (short) -32768).putShort(34, (short) 32767).putShort(18, (short) 0);
    assertThat(read(SQUARE.replace("5126", "5122,'normalized':true")).vertices())
        .startsWith(0, 0, 0, -1, 0, 0, 0, 1);
  }

  @Test
  void namesThePrimitiveWithBadNumbers() {
    data.put(65, (byte) 200);
    refused(SQUARE, "mesh 0, primitive 0", "index 200 is out of range");
    data.putFloat(4, Float.NaN);
    refused(SQUARE, "mesh 0, primitive 0", "NaN");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'mesh':0        | 'mesh':0,'children':[0]    | cycle
          'mesh':0        | 'mesh':3                   | no mesh 3
          'mesh':0        | 'mesh':'one'               | not valid glTF 2
          'mesh':0        | 'mesh':0,'scale':[1]       | transform
          'count':4       | 'count':5                  | does not fit
          'count':4       | 'count':2000000000         | count
          'count':6       | 'count':5                  | whole triangles
          '2.0'           | '1.0'                      | not glTF 2
          Square%20+1.bin | absent.bin                 | is missing
          Square%20+1.bin | nothing://nowhere/a.bin    | never opened
          'scenes'        | 'extensionsRequired':['KHR_draco_mesh_compression'],'scenes' | without compression
          'scenes'        | 'extensionsRequired':['EXT_meshopt_compression'],'scenes'    | without compression
          """)
  void refusesWhatItCannotRead(String good, String bad, String words) {
    refused(SQUARE.replace(good, bad), words);
  }

  @Test
  void refusesNodesThatAreNestedTooDeep() {
    String chain =
        IntStream.rangeClosed(1, 300)
            .mapToObj(n -> "{'children':[" + n + "]},")
            .collect(Collectors.joining());
    refused(SQUARE.replace(NODES, "'nodes':[" + chain + "{'mesh':0}]"), "256 deep");
  }
}
