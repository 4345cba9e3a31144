package dev.talus.io.internal.terrain;

import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.PngReaderInt;
import ar.com.hjg.pngj.chunks.PngChunkPLTE;
import dev.talus.Grid;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Reads a PNG of any colour type and depth. Alpha is ignored. */
public final class PngReader implements TerrainReader {
  /** The key of the text in which an export keeps its scale and offset. */
  static final String SCALING_KEY = "Talus heights";

  private final Input input;
  private final Grid grid;
  private final Scaling scaling;

  public PngReader(Input input) throws IOException {
    this.input = input;
    try (InputStream in = input.open()) {
      PngReaderInt png = input.decode(() -> open(in));
      ImageInfo info = png.imgInfo;
      boolean deep = info.bitDepth == Short.SIZE;
      grid =
          deep ? input.grid(info.cols, info.rows) : Input.openSim(input.grid(info.cols, info.rows));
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
    input.note("the file says that its heights need " + parsed + ", which is applied");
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
      Rows.copy(input, Rows.all(grid), true, row -> decodeRow(png, row), sink);
      input.decode(
          () -> {
            // The last checksum comes after the last row.
            png.end();
            return png;
          });
    }
  }

  private void decodeRow(PngReaderInt png, float[] row) {
    ImageInfo info = png.imgInfo;
    int[] line = png.readRowInt().getScanline();
    PngChunkPLTE palette = info.indexed ? png.getMetadata().getPLTE() : null;
    float toEightBits = 255f / ((1 << info.bitDepth) - 1);
    for (int c = 0, at = 0; c < row.length; c++, at += info.channels) {
      if (info.indexed) {
        row[c] =
            Pixels.metres(
                Pixels.lightness(
                    Objects.requireNonNull(palette, "it has no palette").getEntry(line[at])));
      } else {
        float value =
            info.greyscale ? line[at] : Pixels.lightness(line[at], line[at + 1], line[at + 2]);
        row[c] =
            info.bitDepth == Short.SIZE ? scaling.apply(value) : Pixels.metres(value * toEightBits);
      }
    }
  }
}
