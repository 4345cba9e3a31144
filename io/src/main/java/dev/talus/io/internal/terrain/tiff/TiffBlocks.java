package dev.talus.io.internal.terrain.tiff;

import static java.nio.ByteOrder.BIG_ENDIAN;

import com.twelvemonkeys.io.enc.DecoderStream;
import com.twelvemonkeys.io.enc.PackBitsDecoder;
import dev.talus.Grid;
import dev.talus.io.Format;
import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.UnreadRaster;
import dev.talus.io.internal.text.Hint;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The strips or tiles of a TIFF, a row at a time. Libraries parse the tags and decompress; this
 * class walks the blocks and undoes the predictors, because no image reader will do for a map.
 * TwelveMonkeys' decodes all the blocks before the one asked for, which is quadratic unless the map
 * fits the heap. The JDK's lacks BigTIFF and the predictors of 16-bit and float samples. Both lack
 * Zstandard, and return the file's header as the heights of a block that GDAL has left out.
 */
final class TiffBlocks {
  static final int UNCOMPRESSED = 1;

  private static final int MAX_ROW_BYTES = 1 << 23;
  private static final int BUFFER_BYTES = 8192;
  private static final int MAX_PADDING_BYTES = 1 << 24;
  private static final Map<Integer, UnaryOperator<InputStream>> DECOMPRESSORS =
      Map.of(
          UNCOMPRESSED,
          in -> in,
          5,
          TiffLzw::new,
          8,
          InflaterInputStream::new,
          32946,
          InflaterInputStream::new,
          32773,
          in -> new DecoderStream(in, new PackBitsDecoder()),
          50000,
          ZstdInputStream::new);
  private static final Map<Integer, String> UNREAD =
      Map.of(7, "JPEG", 34887, "LERC", 34925, "LZMA", 50001, "WebP");

  final boolean tiled;
  final int width;
  final int height;
  final int across;

  /** Those that lie side by side in a pixel. Of separate planes, only the first is read. */
  final int bands;

  final int sampleBytes;

  private final int rowBytes;
  private final TerrainInput input;
  private final ByteOrder order;
  private final int columns;
  private final int rows;
  private final int predictor;
  private final UnaryOperator<InputStream> decompressor;
  private final double[] offsets;
  private final double[] lengths;

  TiffBlocks(TerrainInput input, TiffTags tags, Grid grid) throws IOException {
    this.input = input;
    columns = grid.columns();
    rows = grid.rows();
    tiled = tags.has(TiffTags.TILE_WIDTH);
    width = tags.number(TiffTags.TILE_WIDTH, grid.columns());
    height =
        tiled
            ? tags.number(TiffTags.TILE_HEIGHT, 0)
            : Math.min(grid.rows(), tags.number(TiffTags.STRIP_ROWS, grid.rows()));
    bands = tags.number(TiffTags.PLANAR, 1) == 1 ? tags.number(TiffTags.BANDS, 1) : 1;
    int bits = tags.number(TiffTags.BITS, 1);
    sampleBytes = bits / Byte.SIZE;
    order = tags.order();
    if (width < 1
        || height < 1
        || bands < 1
        || (double) width * bands * bits / Byte.SIZE > MAX_ROW_BYTES) {
      throw input.refusal(
          "has blocks of %s x %s pixels in %s bands; a row of one may take 1 byte to 8 MiB"
              .formatted(width, height, bands));
    }
    rowBytes = Math.ceilDiv(width * bands * bits, Byte.SIZE);
    int compression = tags.number(TiffTags.COMPRESSION, UNCOMPRESSED);
    UnaryOperator<InputStream> known = DECOMPRESSORS.get(compression);
    // A predictor is part of these compressions, and means nothing without them.
    predictor =
        compression == UNCOMPRESSED || compression == 32773
            ? 1
            : tags.number(TiffTags.PREDICTOR, 1);
    if (known == null) {
      throw UnreadRaster.of(
          input,
          "has compression " + UNREAD.getOrDefault(compression, String.valueOf(compression)));
    }
    if (predictor < 1 || predictor > (sampleBytes == 0 ? 1 : 3)) {
      throw unread("predictor " + predictor);
    }
    decompressor = known;
    across = Math.ceilDiv(grid.columns(), width);
    offsets =
        tags.numbers(
            tags.has(TiffTags.TILE_OFFSETS) ? TiffTags.TILE_OFFSETS : TiffTags.STRIP_OFFSETS);
    lengths =
        tags.numbers(tags.has(TiffTags.TILE_BYTES) ? TiffTags.TILE_BYTES : TiffTags.STRIP_BYTES);
    long needed = (long) across * Math.ceilDiv(grid.rows(), height);
    if (offsets.length < needed || lengths.length < needed) {
      throw input.refusal(
          "is damaged: it needs %s strips or tiles and lists %s"
              .formatted(needed, Math.min(offsets.length, lengths.length)));
    }
    long size = Files.size(input.data());
    if (IntStream.range(0, (int) needed).anyMatch(n -> offsets[n] + lengths[n] > size)) {
      throw new EOFException();
    }
  }

  private IOException unread(String what) {
    return input.refusal(
        "has %s, which is left to GDAL: give %s"
            .formatted(what, Hint.of(Setting.FORMAT, Format.GDAL)));
  }

  /** Takes the part of a row that lies in one block. */
  interface RowPart {
    /** The bytes are null in a block that GDAL has left out for having no data. */
    void accept(@Nullable ByteBuffer bytes, int left, int y, int columns);
  }

  /** Reads the whole image, block by block. */
  void forEachRowPart(RowPart part) throws IOException {
    try (BlockReader cursor = new BlockReader()) {
      for (int top = 0; top < rows; top += height) {
        for (int n = 0; n < across; n++) {
          for (int y = top; y < Math.min(top + height, rows); y++) {
            part.accept(cursor.row(n, y), n * width, y, Math.min(width, columns - n * width));
          }
        }
      }
    }
  }

  /** Reads blocks one after the other, with one set of buffers. */
  final class BlockReader implements Closeable {
    private final FileChannel channel;
    private final ByteBuffer row = ByteBuffer.allocate(rowBytes);
    private final byte[] planes = new byte[predictor == 3 ? row.capacity() : 0];
    private InputStream in = InputStream.nullInputStream();

    BlockReader() throws IOException {
      channel = FileChannel.open(input.data());
      row.order(predictor == 3 ? BIG_ENDIAN : order);
    }

    /** The rows of a block must be asked for in order. Null if the file leaves the block out. */
    @Nullable ByteBuffer row(int column, int y) throws IOException {
      int block = y / height * across + column;
      if (lengths[block] == 0) {
        return null;
      }
      if (y % height == 0) {
        start(block);
      }
      ByteBuffer bytes = next();
      if ((y + 1) % height == 0 || y + 1 == rows) {
        finish();
      }
      return bytes;
    }

    private void start(int block) throws IOException {
      in.close();
      InputStream rest =
          CloseShieldInputStream.wrap(
              Channels.newInputStream(channel.position((long) offsets[block])));
      InputStream packed =
          BoundedInputStream.builder()
              .setInputStream(rest)
              .setMaxCount((long) lengths[block])
              .get();
      in =
          decompressor.apply(
              new UnsynchronizedBufferedInputStream.Builder()
                  .setInputStream(packed)
                  .setBufferSize(BUFFER_BYTES)
                  .get());
    }

    /** Deflate's checksum comes after the rows that pad a tile. */
    private void finish() throws IOException {
      if (in instanceof InflaterInputStream) {
        IOUtils.skip(in, MAX_PADDING_BYTES);
      }
    }

    private ByteBuffer next() throws IOException {
      try {
        IOUtils.readFully(in, predictor == 3 ? planes : row.array());
      } catch (MalformedInputException _) {
        throw unread("Zstandard data that is damaged or of a level above 19");
      }
      if (predictor == 2) {
        addDifferences();
      } else if (predictor == 3) {
        joinPlanes();
      }
      return row;
    }

    /** Each sample is the difference from the pixel before, as an integer even if it is a float. */
    private void addDifferences() {
      int pixel = bands * sampleBytes;
      for (int at = pixel; at < row.capacity(); at += sampleBytes) {
        switch (sampleBytes) {
          case 1 -> row.put(at, (byte) (row.get(at) + row.get(at - pixel)));
          case 2 -> row.putShort(at, (short) (row.getShort(at) + row.getShort(at - pixel)));
          case 4 -> row.putInt(at, row.getInt(at) + row.getInt(at - pixel));
          default -> row.putLong(at, row.getLong(at) + row.getLong(at - pixel));
        }
      }
    }

    /** The row holds all the highest bytes, then all the next ones, as differences of bytes. */
    private void joinPlanes() {
      for (int at = bands; at < planes.length; at++) {
        planes[at] = (byte) (planes[at] + planes[at - bands]);
      }
      int samples = width * bands;
      for (int plane = 0; plane < sampleBytes; plane++) {
        for (int n = 0; n < samples; n++) {
          row.put(n * sampleBytes + plane, planes[plane * samples + n]);
        }
      }
    }

    @Override
    public void close() throws IOException {
      try (channel) {
        in.close();
      }
    }
  }
}
