package dev.talus.io.internal.terrain.image;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.ColourSurvey;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.MapMetadata;
import dev.talus.io.internal.terrain.PixelMeaning;
import dev.talus.io.internal.terrain.Pixels;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.UnreadRaster;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a Windows bitmap, a band of rows at a time. */
public final class BmpReader implements TerrainReader {
  private static final int BAND_PIXELS = 1 << 21;
  private static final int PIXELS_OFFSET_AT = 10;
  private static final int BITS_AT = 28;
  private static final int OLDEST_BITS_AT = 24;
  private static final int OLDEST_HEADER_SIZE = 12;

  private final TerrainInput input;
  private final Grid grid;
  private final @Nullable Georeference position;
  private final PixelMeaning meaning;

  public BmpReader(TerrainInput input) throws IOException {
    this.input = input;
    boolean grey;
    try (ImageInputStream in = new FileImageInputStream(input.file().toFile())) {
      ImageReader reader = reader(in);
      grid = input.decode(() -> input.grid(reader.getWidth(0), reader.getHeight(0)));
      grey =
          input.decode(
              () -> reader.getRawImageType(0).getColorModel().getNumColorComponents() == 1);
    }
    MapMetadata metadata = new MapMetadata(input);
    input.check(metadata::addSidecars);
    position = metadata.position(grid);
    if (!metadata.northFirst()) {
      throw UnreadRaster.turned(input);
    }
    meaning = PixelMeaning.ofPicture(input, metadata, position, grey, this::scan);
  }

  private void scan(ColourSurvey survey) throws IOException {
    int height = bandHeight();
    for (int top = 0; top < grid.rows(); top += height) {
      BufferedImage band =
          band(new Rectangle(0, top, grid.columns(), Math.min(height, grid.rows() - top)));
      for (int y = 0; y < band.getHeight(); y++) {
        survey.add(colours(band, y));
      }
    }
  }

  private static ImageReader reader(ImageInputStream in) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("bmp").next();
    reader.setInput(in);
    return reader;
  }

  @Override
  public Grid grid() {
    return position == null && meaning.isLightness() ? TerrainInput.openSim(grid) : grid;
  }

  @Override
  public @Nullable Georeference position() {
    return position;
  }

  @Override
  public void read(Sink sink) throws IOException {
    int height = input.decode(this::bandHeight);
    for (int top = 0; top < grid.rows(); top += height) {
      Rectangle part = new Rectangle(0, top, grid.columns(), Math.min(height, grid.rows() - top));
      BufferedImage band = input.decode(() -> band(part));
      int[] next = {0};
      Area area = new Area(0, grid.rows() - top - part.height, part.width, part.height);
      Rows.copy(input, area, true, row -> decodeRow(band, next[0]++, row), sink);
    }
  }

  /** Compressed rows cannot be found without decoding all of them. */
  private int bandHeight() throws IOException {
    try (ImageInputStream in = new FileImageInputStream(input.file().toFile())) {
      in.setByteOrder(LITTLE_ENDIAN);
      in.seek(PIXELS_OFFSET_AT);
      long start = in.readUnsignedInt();
      boolean oldest = in.readInt() == OLDEST_HEADER_SIZE;
      in.seek(oldest ? OLDEST_BITS_AT : BITS_AT);
      long rowBytes = Math.ceilDiv((long) grid.columns() * in.readUnsignedShort(), 32) * 4;
      int compression = oldest ? 0 : in.readInt();
      if (compression == 0 || compression == 3) {
        // The library would make the missing rows black.
        if (start + rowBytes * grid.rows() > in.length()) {
          throw new EOFException();
        }
        return Math.max(1, BAND_PIXELS / grid.columns());
      }
      if (compression != 1 && compression != 2) {
        throw input.refusal(
            "has BMP compression " + compression + ", which is not read: save it as a PNG");
      }
      if ((long) grid.columns() * grid.rows() + in.length() > Runtime.getRuntime().maxMemory() / 4
          || start + in.readUnsignedInt() > in.length()) {
        throw input.refusal(
            "is run-length encoded, and cut short or too large for the heap: save it as a PNG");
      }
      return grid.rows();
    }
  }

  private BufferedImage band(Rectangle part) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(input.file().toFile())) {
      ImageReader reader = reader(in);
      ImageReadParam region = reader.getDefaultReadParam();
      region.setSourceRegion(part);
      return reader.read(0, region);
    }
  }

  private void decodeRow(BufferedImage band, int y, float[] row) {
    int[] colours = colours(band, y);
    if (meaning.isColours()) {
      meaning.ofColours(colours, row);
    } else {
      meaning.ofValues(IntStream.of(colours).mapToDouble(grey -> grey & 0xff).toArray(), row);
    }
  }

  private static int[] colours(BufferedImage band, int y) {
    int width = band.getWidth();
    if (band.getColorModel().getNumColorComponents() > 1) {
      return band.getRGB(0, y, width, 1, null, 0, width);
    }
    // getRGB would put a grey image through a gamma curve.
    int[] greys = band.getRaster().getSamples(0, y, width, 1, 0, new int[width]);
    Arrays.setAll(greys, c -> Pixels.argb(255, greys[c], greys[c], greys[c]));
    return greys;
  }
}
