package dev.talus.io.internal.terrain.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.PngReaderInt;
import ar.com.hjg.pngj.chunks.ChunkHelper;
import ar.com.hjg.pngj.chunks.PngChunkPLTE;
import ar.com.hjg.pngj.chunks.PngChunkTRNS;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.ColourSurvey;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.MapMetadata;
import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.PixelMeaning;
import dev.talus.io.internal.terrain.Pixels;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.UnreadRaster;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a PNG of any colour type and depth. */
public final class PngReader implements TerrainReader {
  /** The key of the text in which an export keeps its scale and offset. */
  static final String SCALING_KEY = "Talus heights";

  private static final long SIGNATURE = 0x89504e470d0a1a0aL;
  private static final int MAX_PALETTE_BYTES = 3 * 256;

  private final TerrainInput input;
  private final Grid grid;
  private final @Nullable Georeference position;
  private final PixelMeaning meaning;

  public PngReader(TerrainInput input) throws IOException {
    this.input = input;
    input.check(this::checkChunkLengths);
    try (InputStream in = input.open()) {
      PngReaderInt png = input.decode(() -> open(in));
      ImageInfo info = png.imgInfo;
      Grid plain = input.grid(info.cols, info.rows);
      long heap = (long) info.samplesPerRow * info.rows * Integer.BYTES;
      if (png.interlaced && heap > Runtime.getRuntime().maxMemory() / 2) {
        throw input.refusal(
            "is interlaced, and so needs a heap of %s MiB: save it without interlacing"
                .formatted(heap >> 19));
      }
      MapMetadata metadata = input.decode(() -> metadata(png));
      position = metadata.position(plain);
      if (!metadata.northFirst()) {
        throw UnreadRaster.turned(input);
      }
      meaning =
          info.bitDepth == Short.SIZE
              ? sixteenBits(metadata)
              : PixelMeaning.ofPicture(
                  input, metadata, position, info.greyscale, survey -> scan(png, survey));
      grid = position == null && meaning.isLightness() ? TerrainInput.openSim(plain) : plain;
    }
  }

  /** The library allocates whatever length a header or a palette claims. */
  private void checkChunkLengths() throws IOException {
    try (DataInputStream in = new DataInputStream(input.open())) {
      if (in.readLong() != SIGNATURE) {
        throw input.refusal("does not start as a PNG does");
      }
      for (String type = ""; !type.equals("IEND"); ) {
        long length = Integer.toUnsignedLong(in.readInt());
        type = new String(in.readNBytes(4), ISO_8859_1);
        in.skipNBytes(length + Integer.BYTES);
        if (length > MAX_PALETTE_BYTES && !type.equals("IDAT") && ChunkHelper.isCritical(type)) {
          throw new IOException("a chunk is too long");
        }
      }
    }
  }

  private static PngReaderInt open(InputStream in) {
    PngReaderInt png = new PngReaderInt(in);
    // Input.grid has its own limit, which allows larger maps.
    png.setMaxTotalBytesRead(Long.MAX_VALUE);
    // These are compressed, so a short one could fill the heap.
    png.setChunksToSkip("zTXt", "iTXt", "iCCP");
    return png;
  }

  private MapMetadata metadata(PngReaderInt png) throws IOException {
    MapMetadata metadata = new MapMetadata(input);
    boolean deep = png.imgInfo.bitDepth == Short.SIZE;
    String stored = png.getMetadata().getTxtForKey(SCALING_KEY);
    if (deep && !stored.isEmpty() && !input.given().scaled()) {
      metadata.stored = Scaling.parse(stored);
      metadata.unitName = "m";
    }
    metadata.addSidecars();
    // GDAL marks no data as the one transparent grey. OpenSimulator ignores that in a picture.
    PngChunkTRNS mark = png.getMetadata().getTRNS();
    if (mark != null && png.imgInfo.greyscale && (deep || metadata.frame != null)) {
      metadata.noData = (double) mark.getGray();
    }
    return metadata;
  }

  private PixelMeaning sixteenBits(MapMetadata metadata) throws IOException {
    input.note("read as 16-bit pixel values, north row first");
    Scaling scaling = metadata.heights(position);
    if (scaling.equals(Scaling.NONE) && metadata.unitName.isEmpty()) {
      Pixels.noteSixteenBits(input);
    }
    return PixelMeaning.ofNumbers(input, new NoData(metadata.noData, false), scaling);
  }

  private static void scan(PngReaderInt png, ColourSurvey survey) throws IOException {
    int[] colours = new int[png.imgInfo.cols];
    for (int number = 1; number <= png.imgInfo.rows; number++) {
      survey.add(colours(png, line(png, number), colours));
    }
  }

  @Override
  public @Nullable Georeference position() {
    return position;
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public void read(Sink sink) throws IOException {
    try (InputStream in = input.open()) {
      PngReaderInt png = input.decode(() -> open(in));
      int[] done = {0};
      Rows.copy(
          input, Rows.all(grid), true, row -> decodeRow(png, line(png, ++done[0]), row), sink);
      // The last checksum comes after the last row.
      input.check(png::end);
    }
  }

  private static int[] line(PngReaderInt png, int number) throws IOException {
    ImageInfo info = png.imgInfo;
    int[] line = png.readRowInt().getScanline();
    // When the data ends early, the library repeats the last row.
    if (png.getChunkseq().getIdatSet().getBytesOut() < number * (info.bytesPerRow + 1L)) {
      throw new EOFException();
    }
    return line;
  }

  private void decodeRow(PngReaderInt png, int[] line, float[] row) {
    if (meaning.isColours()) {
      meaning.ofColours(colours(png, line, new int[row.length]), row);
      return;
    }
    ImageInfo info = png.imgInfo;
    double[] values = new double[row.length];
    for (int c = 0, at = 0; c < row.length; c++, at += info.channels) {
      boolean clear = position != null && info.alpha && line[at + info.channels - 1] == 0;
      values[c] =
          clear
              ? Double.NaN
              : info.greyscale ? line[at] : Pixels.lightness(line[at], line[at + 1], line[at + 2]);
    }
    meaning.ofValues(values, row);
  }

  private static int[] colours(PngReaderInt png, int[] line, int[] colours) {
    ImageInfo info = png.imgInfo;
    PngChunkPLTE palette = png.getMetadata().getPLTE();
    PngChunkTRNS clear = png.getMetadata().getTRNS();
    int[] alphas = info.indexed && clear != null ? clear.getPalletteAlpha() : new int[0];
    int toEightBits = 255 / ((1 << info.bitDepth) - 1);
    for (int c = 0, at = 0; c < colours.length; c++, at += info.channels) {
      int first = line[at];
      int alpha =
          info.alpha ? line[at + info.channels - 1] : first < alphas.length ? alphas[first] : 255;
      if (info.indexed) {
        colours[c] =
            alpha << 24 | Objects.requireNonNull(palette, "it has no palette").getEntry(first);
      } else if (info.greyscale) {
        colours[c] = alpha << 24 | first * toEightBits * 0x010101;
      } else {
        colours[c] = Pixels.argb(alpha, first, line[at + 1], line[at + 2]);
      }
    }
    return colours;
  }
}
