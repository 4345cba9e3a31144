package dev.talus.io.internal.terrain.raw;

import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Pixels;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.util.stream.IntStream;

/**
 * Reads a file of {@link SampleLayout} samples: the formats without a header, and Terragen's body.
 */
public final class RawReader implements TerrainReader {
  private static final int SAMPLED_BYTES = 1 << 16;

  private final TerrainInput input;
  private final Grid grid;
  private final SampleLayout layout;
  private final boolean northFirst;
  private final long start;

  RawReader(TerrainInput input, Grid grid, SampleLayout layout, boolean northFirst, long start) {
    this.input = input;
    this.grid = grid;
    this.layout = layout;
    this.northFirst = northFirst;
    this.start = start;
  }

  public static TerrainReader r32(TerrainInput input) throws IOException {
    TerrainReader reader =
        headerless(
            input, SampleLayout.R32.bigEndian(input.bigEndian()), input.northFirst(), "floats");
    ByteBuffer sample = middle(input);
    if (!input.bigEndian()
        && 8 * unearthly(sample.asFloatBuffer())
            < unearthly(sample.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer())) {
      input.note(
          "many heights are absurd unless their bytes are swapped: give "
              + Hint.of(Setting.BIG_ENDIAN, true));
    }
    return reader;
  }

  private static long unearthly(FloatBuffer values) {
    return IntStream.range(0, values.limit())
        .mapToDouble(n -> Math.abs(values.get(n)))
        .filter(size -> size > 1e9 || (size > 0 && size < 1e-20))
        .count();
  }

  /** Some bytes from the middle, because a map's edge is often level sea. */
  private static ByteBuffer middle(TerrainInput input) throws IOException {
    try (InputStream in = input.open()) {
      in.skipNBytes(Files.size(input.file()) / 8 * Float.BYTES);
      return ByteBuffer.wrap(in.readNBytes(SAMPLED_BYTES));
    }
  }

  public static TerrainReader r16(TerrainInput input) throws IOException {
    TerrainReader reader =
        headerless(
            input,
            SampleLayout.R16.bigEndian(input.bigEndian()),
            input.northFirst(),
            "unsigned %s-endian 16-bit values".formatted(input.bigEndian() ? "big" : "little"));
    if (!input.northFirst()) {
      input.note(
          "that is Unity's order of rows; for Unreal's, give "
              + Hint.of(Setting.NORTH_FIRST, true));
    }
    Pixels.noteSixteenBits(input);
    if (!input.bigEndian() && looksBigEndian(input)) {
      input.note(
          "the values are far smoother with their bytes swapped; if the map is noise, give "
              + Hint.of(Setting.BIG_ENDIAN, true));
    }
    return reader;
  }

  /** Only a hint: 8-bit values that were widened to 16 bits look the same. */
  private static boolean looksBigEndian(TerrainInput input) throws IOException {
    CharBuffer values = middle(input).asCharBuffer();
    long big = 0;
    long little = 0;
    for (int n = 1; n < values.limit(); n++) {
      big += Math.abs(values.get(n) - values.get(n - 1));
      little +=
          Math.abs(
              Character.reverseBytes(values.get(n)) - Character.reverseBytes(values.get(n - 1)));
    }
    return 8 * big < little;
  }

  /** Linden's 13 bytes a sample or Unity's 2. No length is a square of both. */
  public static TerrainReader raw(TerrainInput input) throws IOException {
    long length = Files.size(input.file());
    if (length == 0 || holds(SampleLayout.R16, input, length)) {
      return r16(input);
    }
    if (holds(SampleLayout.LINDEN, input, length)) {
      return headerless(input, SampleLayout.LINDEN, true, "Linden samples");
    }
    throw input.refusal(
        "has %s bytes, which is no %s Linden samples of 13 bytes, nor of 16-bit ones: it is cut short, or needs %s or %s"
            .formatted(
                length,
                input.size() == null ? "square of" : "map of " + input.size(),
                Hint.of(Setting.SIZE, "W", "H"),
                Hint.of(Setting.FORMAT)));
  }

  private static boolean holds(SampleLayout layout, TerrainInput input, long length) {
    Size given = input.size();
    return given == null ? layout.square(length) != null : layout.fits(given, length);
  }

  private static TerrainReader headerless(
      TerrainInput input, SampleLayout layout, boolean northFirst, String what) throws IOException {
    Size size = layout.size(input, Files.size(input.file()));
    Grid grid =
        layout.bytes() == Short.BYTES
            ? input.grid(size.columns(), size.rows())
            : TerrainInput.openSim(input.grid(size.columns(), size.rows()));
    input.note(
        "read as %s%s %s, %s"
            .formatted(
                input.size() == null ? "a square of " : "", size, what, Rows.order(northFirst)));
    return new RawReader(input, grid, layout, northFirst, 0);
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public void read(Sink sink) throws IOException {
    try (InputStream in = input.open()) {
      in.skipNBytes(start);
      Rows.copy(input, Rows.all(grid), northFirst, layout.rows(in, grid.columns()), sink);
    }
  }
}
