package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static dev.talus.proptest.format.Imported.assertRefused;
import static dev.talus.proptest.format.SampleFiles.bigEndian;
import static dev.talus.proptest.format.SampleFiles.export;
import static dev.talus.proptest.format.SampleFiles.gzip;
import static dev.talus.proptest.format.SampleFiles.heights;
import static dev.talus.proptest.format.SampleFiles.utf8;
import static dev.talus.proptest.format.SampleFiles.zip;
import static java.lang.Float.NaN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.io.ExportOptions;
import dev.talus.io.Format;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files whose right answer can be seen in their bytes. */
class FormatCasesTest {
  private static final ExportOptions WHOLE = ExportOptions.defaults();
  private static final String ASC_HEADER =
      "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n";

  @TempDir Path directory;

  private Path file(String name, byte[] bytes) throws IOException {
    return Files.write(directory.resolve(name), bytes);
  }

  private Path exported(String name, float... heights) throws IOException {
    int side = (int) Math.sqrt(heights.length);
    export(Grid.of(side, side), heights, directory.resolve(name), WHOLE);
    return directory.resolve(name);
  }

  @Test
  void aLindenFileStartsInTheNorthWest() throws IOException {
    byte[] bytes = Arrays.copyOf(new byte[] {100, (byte) 128}, 256 * 256 * 13);
    Imported map = new Imported(file("a.raw", bytes));
    assertThat(map.at(0, 255)).isEqualTo(100);
    assertThat(map.statistics().getSum()).isEqualTo(100);
    assertThat(map.grid).isEqualTo(Grid.openSim(256));
  }

  @Test
  void aRawFileOfTwoBytesASampleIsUnitys() throws IOException {
    Path file = file("a.raw", new byte[] {1, 0, 2, 0, 0, 1, -1, -1});
    assertThat(new Imported(file).heights).containsExactly(1, 2, 256, 65_535);
    assertThat(new Imported(file).notes)
        .contains("16-bit", "south row first", "withNorthFirst(true)");
    assertThat(new Imported(file, PLAIN.withNorthFirst(true).withScale(0.5)).heights)
        .containsExactly(128, 32_767.5f, 0.5f, 1);
    assertRefused(file("b.raw", new byte[12]), "withSize");
  }

  @Test
  void theOtherByteOrderIsRefusedUntilOneIsChosen() throws IOException {
    Path file = file("a.r16", bigEndian(IntStream.range(1000, 1064).toArray()));
    assertRefused(file, "withBigEndian(true)", "withBigEndian(false)");
    assertThat(new Imported(file, PLAIN.withBigEndian(false)).at(0, 0)).isEqualTo(0xe803);
    assertThat(new Imported(file, PLAIN.withBigEndian(true)).heights)
        .isEqualTo(heights(64, n -> 1000 + n));
    assertThat(new Imported(exported("b.r16", heights(64, n -> 1000 + n))).notes)
        .doesNotContain("withBigEndian(true)");
  }

  @ParameterizedTest
  @CsvSource({
    "a.raw, -0.5, from -0.5 to 3 m, 0 to 508",
    "a.raw, 600, from 1 to 600 m, 0 to 508",
    "a.ter, 40000, from 1 to 40000 m, 16383 m",
    "a.png, NaN, no data, withFill(H)",
    "a.r16, NaN, no data, withFill(H)",
    "a.elevdump, 0, cells of 10 m, withCell(10)",
    "a.oar, 0, can only be read, .r32"
  })
  void whatAFormatCannotHoldIsRefused(String name, float height, String cause, String limit) {
    assertThatIOException()
        .isThrownBy(() -> exported(name, height, 1, 2, 3))
        .withMessageContainingAll(name, cause, limit);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void anExportTakesAScaleAFillAndARowOrder() throws IOException {
    Path file = directory.resolve("a.raw");
    float[] heights = {NaN, 0, 1, 2};
    ExportOptions options = WHOLE.withFormat(Format.R16).withNorthFirst(true).withFill(-1);
    assertThatIOException()
        .isThrownBy(() -> export(Grid.of(2, 2), heights, file, options.withScale(0.5, 0)))
        .withMessageContainingAll("from -1 to 2 m", "0 to 32767.5 m");
    export(Grid.of(2, 2), heights, file, options.withScale(0.5, -1));
    assertThat(file).hasBinaryContent(new byte[] {4, 0, 6, 0, 0, 0, 2, 0});
  }

  @Test
  void aLindenRampIsGoodTo94Millimetres() throws IOException {
    float[] ramp = heights(256 * 256, n -> 100 + n / 65_535.0);
    assertThat(new Imported(exported("a.raw", ramp)).distanceTo(ramp)).isLessThan(0.094);
  }

  @ParameterizedTest
  @ValueSource(ints = {257, 513})
  void terragensUsualSizesLoad(int side) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(38 + 2 * side * side).order(LITTLE_ENDIAN);
    bytes.put(utf8("TERRAGENTERRAIN SIZE")).putInt(side - 1);
    bytes.put(utf8("ALTW")).putShort((short) 64).putShort((short) 10);
    bytes.putShort(32 + 2 * (side * (side - 1) + 1), (short) -2048);
    Imported map = new Imported(file("a.ter", bytes.array()));
    assertThat(new float[] {map.at(1, side - 1), map.at(side - 1, 0)}).containsExactly(8, 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "bmp", "tiff"})
  void eightBitPicturesAreScaledAsOpenSimulatorScalesThem(String format) throws IOException {
    Path file = directory.resolve("a." + format);
    BufferedImage grey = new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY);
    grey.getRaster().setPixels(0, 0, 2, 2, new int[] {255, 51, 0, 102});
    BufferedImage colour = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
    colour.setRGB(0, 0, 2, 2, new int[] {0xffffff, 0x660020, 0, 0x00cc00}, 0, 2);
    BufferedImage palette = new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_INDEXED);
    palette.setRGB(0, 0, 2, 2, new int[] {0xffffff, 0x660000, 0, 0x00cc00}, 0, 2);
    for (BufferedImage image : new BufferedImage[] {grey, colour, palette}) {
      assertThat(ImageIO.write(image, format, file.toFile())).isTrue();
      assertThat(new Imported(file).heights).containsExactly(0, 51.2f, 128, 25.6f);
    }
  }

  @Test
  void aSixteenBitPngIsItsPixelValuesTimesTheScale() throws IOException {
    Path file = directory.resolve("a.png");
    BufferedImage image = new BufferedImage(2, 2, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setPixels(0, 0, 2, 2, new int[] {65_535, 257, 0, 1});
    ImageIO.write(image, "png", file.toFile());
    assertThat(new Imported(file, PLAIN.withScale(2)).heights).containsExactly(0, 2, 131_070, 514);

    BufferedImage ours = ImageIO.read(exported("b.png", 0, 1, 65_535, 257).toFile());
    assertThat(ours.getRaster().getPixels(0, 0, 2, 2, new int[4]))
        .containsExactly(65_535, 257, 0, 1);
  }

  @Test
  void anSrtmTileLoadsBareZippedAndGzipped() throws IOException {
    byte[] tile = bigEndian(300, -32_768, -5, 7);
    Path bare = file("s61w071.HGT", tile);
    for (Path file :
        new Path[] {
          bare, file("download.zip", zip("a/S61W071.hgt", tile)), file("S61W071.hgt.gz", gzip(tile))
        }) {
      Imported map = new Imported(file);
      assertThat(map.heights).isEqualTo(new float[] {-5, 7, 300, NaN});
      assertThat(map.grid.stepX()).isCloseTo(54_955, within(10.0));
    }
    assertRefused(file("other.zip", zip("a.tif", tile)), "unpack it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ASC_HEADER + "1.5 -9999\n3 4\n",
        "NCOLS\t2\r\nNROWS\t2\r\nXLLCENTER 12.5\r\nYLLCENTER 22.5\r\nCELLSIZE 5\r\n1.5 NaN 3\r\n\r\n4",
        "\ufeffMy hill\n\n" + ASC_HEADER + "NODATA_value -3,4e+38\n 1,5 -3,4e+38 \n 3 4,0 \n\n",
        "nrows;2\nncols;2\nxllcorner;10\nyllcorner;20\ndx;5\ndy;5\nnodata_value;0\n1,5;0\n3;4\n;\n",
        ASC_HEADER + "+15E-1 -9999.0\r3. 4\u001a"
      })
  void esriGridsAsPeopleSaveThemLoadAlike(String text) throws IOException {
    Imported map = new Imported(file("grid.txt", utf8(text)));
    assertThat(map.heights).isEqualTo(new float[] {3, 4, 1.5f, NaN});
    assertThat(map.grid).isEqualTo(Grid.of(2, 2).withStep(5, 5).withOrigin(12.5, 22.5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 2 3|3 of 4 values",
        "1 2 3 4 5|more values",
        "1 2 x 4|\"x\" is not a number",
        "1.5 2,5 3 4|another decimal mark"
      })
  void aBadEsriValueIsNamedByItsLine(String values, String cause) throws IOException {
    assertRefused(file("a.asc", utf8(ASC_HEADER + values)), "line 6", cause);
  }

  @Test
  void aHeaderThatClaimsTooMuchIsRefused() throws IOException {
    assertRefused(
        file("a.asc", utf8(ASC_HEADER.replace(" 2\n", " 46341\n") + "1 2 3 4")), "46341 x 46341");
    assertRefused(
        file("b.asc", utf8(ASC_HEADER.replace("ncols 2", "ncols 2147483648"))), "2147483648 x 2");

    assertRefused(pngClaiming(65_536, 32_768), "65536 x 32768");

    ByteBuffer tiff = ByteBuffer.wrap(Files.readAllBytes(exported("a.tif", 1, 2, 3, 4)));
    int tags = tiff.order(LITTLE_ENDIAN).getInt(4) + 2;
    tiff.putInt(tags + 8, 65_536).putInt(tags + 20, 32_768);
    assertRefused(file("a.tif", tiff.array()), "65536 x 32768");
  }

  private Path pngClaiming(int columns, int rows) throws IOException {
    ByteBuffer png = ByteBuffer.wrap(Files.readAllBytes(exported("a.png", 1, 2, 3, 4)));
    png.putInt(16, columns).putInt(20, rows);
    CRC32 checksum = new CRC32();
    checksum.update(png.array(), 12, 17);
    return file("a.png", png.putInt(29, (int) checksum.getValue()).array());
  }

  @Test
  void aPictureThatLacksARowIsRefused() throws IOException {
    assertRefused(pngClaiming(2, 3), "cut short");

    Path bmp = directory.resolve("a.bmp");
    ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY), "bmp", bmp.toFile());
    byte[] whole = Files.readAllBytes(bmp);
    assertRefused(file("a.bmp", Arrays.copyOf(whole, whole.length - 8)), "cut short");
  }

  /** Gzip members may follow each other, so this would unpack to 16 GiB. */
  @Test
  void aCompressionBombIsRefused() throws IOException {
    byte[] zeros = gzip(new byte[1 << 24]);
    ByteBuffer bomb = ByteBuffer.allocate(1024 * zeros.length);
    while (bomb.hasRemaining()) {
      bomb.put(zeros);
    }
    assertRefused(file("N00E000.hgt.gz", bomb.array()), "limit");
    assertRefused(file("a.oar", bomb.array()), "limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r32", "raw", "r16", "ter", "png", "tif", "asc"})
  void aTruncatedFileIsRefused(String suffix) throws IOException {
    byte[] whole = Files.readAllBytes(exported("a." + suffix, heights(200 * 200, n -> n % 499)));
    assertRefused(file("a." + suffix, Arrays.copyOf(whole, whole.length * 4 / 5)), "cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR"})
  void localesAccentsAndCapitalsChangeNothing(String language) throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    try {
      float[] heights = {0.5f, 1.25f, 200.75f, 3};
      for (String suffix : new String[] {"R32", "RAW", "TER", "PNG", "TIFF", "ASC"}) {
        // Under the C locale, Java has no way to name a file with an accent.
        String name = "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "Île é." : "Ile e.";
        assertThat(new Imported(exported(name + suffix, heights)).distanceTo(heights))
            .isLessThan(0.01);
      }
    } finally {
      Locale.setDefault(before);
    }
  }
}
