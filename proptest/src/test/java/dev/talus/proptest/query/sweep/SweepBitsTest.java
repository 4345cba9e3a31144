package dev.talus.proptest.query.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Contacts;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Vectors;
import dev.talus.World;
import dev.talus.internal.sweep.Sweeper;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Shapes give the same bits at every vector width, at UTM coordinates, and on many threads. */
class SweepBitsTest {
  private static final int SHAPES = 1000;
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  @TempDir static Path worlds;
  private static String expected;

  @BeforeAll
  static void answerWithTheWidestVectors() {
    VectorCode.require();
    expected = digests(worlds.resolve("widest"), 0, 0);
  }

  @Test
  void atUtmCoordinates() {
    assertThat(digests(worlds.resolve("utm"), 388_096, 3_948_992)).isEqualTo(expected);
  }

  @Test
  @CampaignOnly
  void inScalarCode() throws IOException {
    assertChild("scalar", "-XX:TieredStopAtLevel=1");
  }

  @Test
  @CampaignOnly
  void at128Bits() throws IOException {
    assertChild("vector-128", VECTORS, "-XX:MaxVectorSize=16");
  }

  @Test
  @EnabledIfSystemProperty(named = "os.arch", matches = "amd64|x86_64")
  @CampaignOnly
  void underAvx2() throws IOException {
    assertChild("vector-256", VECTORS, "-XX:UseAVX=2");
  }

  private static void assertChild(String kernel, String... more) throws IOException {
    List<String> flags = new ArrayList<>(List.of(more));
    flags.add(Jvm.WRITER_FLAGS);
    try (Jvm child = new Jvm(flags, Child.class, worlds.resolve(kernel))) {
      assertThat(child.line()).isEqualTo(kernel);
      assertThat(child.line()).isEqualTo(expected);
      assertThat(Long.parseLong(child.line()) > SHAPES)
          .as("BVH nodes were tested by vector code")
          .isEqualTo(!kernel.equals("scalar"));
    }
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      World.warmUp();
      System.out.println(World.kernel());
      System.out.println(digests(Path.of(args[0]), 0, 0));
      System.out.println(Sweeper.vectorNodes());
    }
  }

  private static String digests(Path directory, double east, double north) {
    try (Yard yard = new Yard(directory, 15, east, north)) {
      double[][] in = new double[6][SHAPES];
      float[][] turns = new float[4][SHAPES];
      for (int k = 0; k < SHAPES; k++) {
        Point from = yard.spot();
        Point way = Point.anyWay(yard.random);
        double[] row = {from.x(), from.y(), from.z(), way.x(), way.y(), way.z()};
        for (int n = 0; n < row.length; n++) {
          in[n][k] = row[n];
          turns[n % 4][k] = yard.random.nextFloat(-1, 1);
        }
      }
      List<Shape> shapes =
          List.of(Shape.sphere(0.4), Shape.capsule(0.3, 1.8), Shape.box(1, 0.5, 2));
      int[] digests =
          IntStream.range(0, 6)
              .parallel()
              .mapToObj(
                  n ->
                      shapes
                          .get(n % 3)
                          .withRotations(Vectors.of(turns[0], turns[1], turns[2], turns[3])))
              .mapToInt(shape -> digest(yard, shape, in))
              .toArray();
      assertThat(digests).endsWith(Arrays.copyOf(digests, 3));
      return Arrays.toString(digests);
    }
  }

  private static int digest(Yard yard, Shape shape, double[][] in) {
    float[][] out = new float[9][SHAPES];
    float[][] deep = new float[4][3 * SHAPES];
    int[] counts = new int[SHAPES];
    Rays rays = Rays.of(in[0], in[1], in[2], in[3], in[4], in[5]);
    yard.now.sweep(
        shape,
        rays,
        Rays.Hits.of(out[0])
            .withNormals(out[1], out[2], out[3])
            .withContactNormals(Vectors.of(out[4], out[5], out[6])));
    yard.now.nearest(rays, Rays.Hits.of(out[7]));
    yard.now.contacts(
        shape,
        in[0],
        in[1],
        in[2],
        Contacts.of(3, counts, deep[0]).withNormals(Vectors.of(deep[1], deep[2], deep[3])));
    assertThat(counts).contains(0, 1, 2);
    return Arrays.deepHashCode(new Object[] {out, deep, counts});
  }
}
