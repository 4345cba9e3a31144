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
    Boolean given = input.given().bigEndian();
    ByteBuffer sample = middle(input);
    long big = unearthly(sample.asFloatBuffer());
    long little = unearthly(sample.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer());
    // A few absurd values are marks or damage, and say nothing about the order.
    boolean swapped = 8 * big < little && 16 * little > sample.limit() / Float.BYTES;
    boolean bigEndian = given != null ? given : swapped;
    return headerless(
        input,
        SampleLayout.R32.bigEndian(bigEndian),
        input.given().northFirst(),
        bigEndian ? "big-endian floats" : "floats");
  }

  private static long unearthly(FloatBuffer values) {
    return IntStream.range(0, values.limit())
        .mapToDouble(n -> Math.abs(values.get(n)))
        .filter(size -> (size > 1e9 && size < 3e38) || (size > 0 && size < 1e-20))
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
    boolean bigEndian = Boolean.TRUE.equals(input.given().bigEndian());
    TerrainReader reader =
        headerless(
            input,
            SampleLayout.R16.bigEndian(bigEndian),
            input.given().northFirst(),
            "unsigned %s-endian 16-bit values".formatted(bigEndian ? "big" : "little"));
    if (!input.given().northFirst()) {
      input.note(
          "that is Unity's order of rows; for Unreal's, give "
              + Hint.of(Setting.NORTH_FIRST, true));
    }
    Pixels.noteSixteenBits(input);
    if (input.given().bigEndian() == null && looksBigEndian(input)) {
      throw input.refusal(
          "is far smoother with its bytes swapped: give %s, or %s to keep them as they are"
              .formatted(Hint.of(Setting.BIG_ENDIAN, true), Hint.of(Setting.BIG_ENDIAN, false)));
    }
    return reader;
  }

  /** It is no proof: 8-bit values that were widened to 16 bits look the same. */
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
                input.given().size() == null ? "square of" : "map of " + input.given().size(),
                Hint.of(Setting.SIZE, "W", "H"),
                Hint.of(Setting.FORMAT)));
  }

  private static boolean holds(SampleLayout layout, TerrainInput input, long length) {
    Size given = input.given().size();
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
                input.given().size() == null ? "a square of " : "",
                size,
                what,
                Rows.order(northFirst)));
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
