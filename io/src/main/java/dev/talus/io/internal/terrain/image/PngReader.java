package dev.talus.io.internal.terrain.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.PngReaderInt;
import ar.com.hjg.pngj.chunks.ChunkHelper;
import ar.com.hjg.pngj.chunks.PngChunkPLTE;
import ar.com.hjg.pngj.chunks.PngChunkTRNS;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.Pixels;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Reads a PNG of any colour type and depth. Alpha is ignored, as OpenSimulator ignores it. */
public final class PngReader implements TerrainReader {
  /** The key of the text in which an export keeps its scale and offset. */
  static final String SCALING_KEY = "Talus heights";

  private static final long SIGNATURE = 0x89504e470d0a1a0aL;
  private static final int MAX_PALETTE_BYTES = 3 * 256;

  private final TerrainInput input;
  private final Grid grid;
  private final Scaling scaling;

  public PngReader(TerrainInput input) throws IOException {
    this.input = input;
    input.check(this::checkChunkLengths);
    try (InputStream in = input.open()) {
      PngReaderInt png = input.decode(() -> open(in));
      ImageInfo info = png.imgInfo;
      boolean deep = info.bitDepth == Short.SIZE;
      grid =
          deep
              ? input.grid(info.cols, info.rows)
              : TerrainInput.openSim(input.grid(info.cols, info.rows));
      long heap = (long) info.samplesPerRow * info.rows * Integer.BYTES;
      if (png.interlaced && heap > Runtime.getRuntime().maxMemory() / 2) {
        throw input.refusal(
            "is interlaced, and so needs a heap of %s MiB: save it without interlacing"
                .formatted(heap >> 19));
      }
      if (deep) {
        scaling = input.decode(() -> scaling(png.getMetadata().getTxtForKey(SCALING_KEY)));
      } else {
        scaling = Scaling.NONE;
        Pixels.noteEightBits(input);
      }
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

  private Scaling scaling(String stored) {
    input.note("read as 16-bit pixel values, north row first");
    if (stored.isEmpty() || input.scaled()) {
      Pixels.noteSixteenBits(input);
      return Scaling.NONE;
    }
    Scaling parsed = Scaling.parse(stored);
    input.note("the scale that the file states is applied, as " + parsed + " would be");
    return parsed;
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
      Rows.copy(input, Rows.all(grid), true, row -> decodeRow(png, ++done[0], row), sink);
      // The last checksum comes after the last row.
      input.check(png::end);
    }
  }

  private void decodeRow(PngReaderInt png, int number, float[] row) throws IOException {
    ImageInfo info = png.imgInfo;
    int[] line = png.readRowInt().getScanline();
    // When the data ends early, the library repeats the last row.
    if (png.getChunkseq().getIdatSet().getBytesOut() < number * (info.bytesPerRow + 1L)) {
      throw new EOFException();
    }
    PngChunkPLTE palette = info.indexed ? png.getMetadata().getPLTE() : null;
    // GDAL marks no data as the one transparent grey.
    PngChunkTRNS mark = png.getMetadata().getTRNS();
    int noData =
        mark != null && info.greyscale && info.bitDepth == Short.SIZE ? mark.getGray() : -1;
    float toEightBits = 255f / ((1 << info.bitDepth) - 1);
    for (int c = 0, at = 0; c < row.length; c++, at += info.channels) {
      if (info.indexed) {
        row[c] =
            Pixels.metres(
                Pixels.lightness(
                    Objects.requireNonNull(palette, "it has no palette").getEntry(line[at])));
      } else if (line[at] == noData) {
        row[c] = Float.NaN;
      } else {
        float value =
            info.greyscale ? line[at] : Pixels.lightness(line[at], line[at + 1], line[at + 2]);
        row[c] =
            info.bitDepth == Short.SIZE ? scaling.apply(value) : Pixels.metres(value * toEightBits);
      }
    }
  }
}
