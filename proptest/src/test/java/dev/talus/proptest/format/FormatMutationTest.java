package dev.talus.proptest.format;

import static dev.talus.proptest.format.SampleFiles.gzip;
import static dev.talus.proptest.format.SampleFiles.heights;
import static dev.talus.proptest.format.SampleFiles.r32;
import static dev.talus.proptest.format.SampleFiles.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.Scratch;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A valid file with bytes changed, dropped or added gives a map or a refusal that names the file,
 * quickly and in a small heap. {@code -Dtalus.mutations=N} tries N of each file.
 */
@CampaignOnly
class FormatMutationTest {
  private static final int MUTATIONS = Integer.getInteger("talus.mutations", 100);
  private static final Duration LIMIT = Duration.ofSeconds(20);
  private static final Grid GRID = Grid.of(6, 6).withStep(10, 10);
  private static final float[] HEIGHTS = heights(36, n -> n * 1.25);

  @TempDir Path directory;

  private void export(String name) throws IOException {
    SampleFiles.export(GRID, HEIGHTS, directory.resolve(name), ExportOptions.defaults());
  }

  @Test
  void filesOfEachFormat() throws IOException {
    for (String suffix : List.of("r32", "raw", "r16", "ter", "png", "tif", "asc", "elevdump")) {
      export("a." + suffix);
    }
    ImageIO.write(
        new BufferedImage(6, 6, BufferedImage.TYPE_INT_RGB),
        "bmp",
        directory.resolve("a.bmp").toFile());
    byte[] tile = SampleFiles.bigEndian(1, 2, 3, 4);
    Files.write(directory.resolve("N43E007.hgt.zip"), SampleFiles.zip("N43E007.hgt", tile));
    Files.write(directory.resolve("N43E007.hgt.gz"), gzip(tile));
    Files.write(
        directory.resolve("a.oar"),
        SampleFiles.tar(
            Map.of(
                "archive.xml", utf8(OarTest.CONTROL),
                "regions/1_1_Big_Bay/settings/a.xml", utf8(OarTest.SETTINGS),
                "regions/1_1_Big_Bay/terrains/a.r32", r32(HEIGHTS),
                "regions/3_2_Cape/terrains/b.r32", r32(HEIGHTS))));
    assertAllSurvive(12);
  }

  @Test
  void compressedGeoTiffs() throws IOException {
    export("a.tif");
    for (String options :
        List.of(
            "lzw.tif -ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -a_srs EPSG:4326 -a_ullr 7 44 8 43",
            "zip.tif -co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES -a_srs EPSG:2227+5703",
            "zstd.tif -co COMPRESS=ZSTD -co BIGTIFF=YES -a_scale 2",
            "bits.tif -ot Byte -co COMPRESS=PACKBITS -a_nodata 0")) {
      Gdal.run(directory, "gdal_translate -q a.tif " + options);
    }
    Files.delete(directory.resolve("a.tif"));
    assertAllSurvive(4);
  }

  private void assertAllSurvive(int files) throws IOException {
    List<String> flags = Stream.concat(Jvm.BRIEF_WRITER.stream(), Stream.of("-Xmx64m")).toList();
    try (Jvm child = new Jvm(flags, Child.class, directory, MUTATIONS, Effort.seed())) {
      assertThat(child.rest())
          .as(child.errors())
          .hasSize(files)
          .allMatch(line -> line.matches("\\S+: \\d+ maps, [1-9]\\d* refusals"));
      assertThat(child.errors().lines()).allMatch(line -> line.startsWith("WARNING"));
    }
  }

  /** Prints one line for each file, and one more for each fault. */
  static final class Child {
    private static final byte[] EDGES = {0, 1, -1, 127, -128, '9', '-', ' ', '\n'};

    private Child() {}

    public static void main(String[] args) throws IOException {
      int mutations = Integer.parseInt(args[1]);
      long firstSeed = (Long.parseLong(args[2]) - 1) * mutations;
      for (String name : new File(args[0]).list()) {
        Path valid = Path.of(args[0], name);
        if (!loads(name, sealed(name, Files.readAllBytes(valid)), -1)) {
          System.out.println(name + " is refused even unchanged");
        }
        int maps = 0;
        for (long seed = firstSeed; seed < firstSeed + mutations; seed++) {
          byte[] bytes =
              mutate(Files.readAllBytes(valid), new Random(31L * seed + name.hashCode()));
          maps += loads(name, sealed(name, bytes), seed) ? 1 : 0;
        }
        System.out.printf("%s: %s maps, %s refusals%n", name, maps, mutations - maps);
      }
    }

    private static byte[] mutate(byte[] valid, Random random) {
      byte[] bytes = valid;
      for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
        int at = random.nextInt(bytes.length);
        switch (random.nextInt(8)) {
          case 0 -> bytes = Arrays.copyOf(bytes, at + 1);
          case 1 -> {
            int more = random.nextInt(1, 9);
            bytes = Arrays.copyOf(bytes, bytes.length + more);
            System.arraycopy(bytes, at, bytes, at + more, bytes.length - at - more);
          }
          case 2 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + 4), edge(random));
          case 3, 4 -> bytes[at] = edge(random);
          default -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
        }
      }
      return bytes;
    }

    /** Checksums are made after the change, or they would catch everything. */
    private static byte[] sealed(String name, byte[] bytes) throws IOException {
      if (name.endsWith(".png")) {
        ByteBuffer png = ByteBuffer.wrap(bytes);
        for (int at = 8, length; at + 12 <= bytes.length; at += length + 12) {
          length = Math.clamp(png.getInt(at), 0, bytes.length - at - 12);
          CRC32 checksum = new CRC32();
          checksum.update(bytes, at + 4, length + 4);
          png.putInt(at + 8 + length, (int) checksum.getValue());
        }
      }
      return name.endsWith(".oar") ? gzip(bytes) : bytes;
    }

    private static byte edge(Random random) {
      return EDGES[random.nextInt(EDGES.length)];
    }

    private static boolean loads(String name, byte[] bytes, long seed) throws IOException {
      try (Scratch scratch = new Scratch()) {
        Path file = Files.write(scratch.path().resolve(name), bytes);
        Path world = scratch.path().resolve("world");
        long start = System.nanoTime();
        try {
          TerrainFiles.importWorld(file, world, ImportOptions.defaults());
          return true;
        } catch (IOException | RuntimeException | VirtualMachineError e) {
          if (!(e instanceof IOException)
              || !String.valueOf(e.getMessage()).startsWith(file.toString())
              || Files.exists(world)) {
            System.out.printf(
                "%s, seed %s, gave %s at %s%n", name, seed, e, Arrays.toString(e.getStackTrace()));
          }
          return false;
        } finally {
          if (System.nanoTime() - start > LIMIT.toNanos()) {
            System.out.printf("%s, seed %s, took too long%n", name, seed);
          }
        }
      }
    }
  }
}
