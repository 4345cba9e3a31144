package dev.talus.io.internal.terrain.tiff;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import dev.talus.io.internal.terrain.TerrainInput;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** The tags of a TIFF's first image, as numbers and text. Later images are overviews or masks. */
record TiffTags(Directory first, ByteOrder order, @Nullable Directory mask) {
  static final int SUBFILE_TYPE = 254;
  static final int WIDTH = 256;
  static final int HEIGHT = 257;
  static final int BITS = 258;
  static final int COMPRESSION = 259;
  static final int PHOTOMETRIC = 262;
  static final int STRIP_OFFSETS = 273;
  static final int ORIENTATION = 274;
  static final int BANDS = 277;
  static final int STRIP_ROWS = 278;
  static final int STRIP_BYTES = 279;
  static final int PLANAR = 284;
  static final int PREDICTOR = 317;
  static final int PALETTE = 320;
  static final int TILE_WIDTH = 322;
  static final int TILE_HEIGHT = 323;
  static final int TILE_OFFSETS = 324;
  static final int TILE_BYTES = 325;
  static final int EXTRA_BANDS = 338;
  static final int SAMPLE_FORMAT = 339;
  static final int PIXEL_SCALE = 33550;
  static final int TIE_POINTS = 33922;
  static final int TRANSFORMATION = 34264;
  static final int GEO_KEYS = 34735;
  static final int GEO_DOUBLES = 34736;
  static final int GEO_TEXT = 34737;
  static final int GDAL_METADATA = 42112;
  static final int NO_DATA = 42113;

  /** Values of {@link #SAMPLE_FORMAT}. */
  static final int UNSIGNED = 1;

  static final int SIGNED = 2;
  static final int FLOAT = 3;

  /** The type of a mask at full size; that of an overview has another bit too. */
  private static final int MASK = 4;

  static TiffTags read(TerrainInput input) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(input.data().toFile())) {
      CompoundDirectory images = (CompoundDirectory) new TIFFReader().read(in);
      if (images.directoryCount() == 0) {
        throw new EOFException();
      }
      Directory mask = null;
      for (int n = 1; n < images.directoryCount(); n++) {
        Entry type = images.getDirectory(n).getEntryById(SUBFILE_TYPE);
        if (type != null && type.getValue() instanceof Number bits && bits.intValue() == MASK) {
          mask = images.getDirectory(n);
        }
      }
      return new TiffTags(images.getDirectory(0), in.getByteOrder(), mask);
    }
  }

  boolean has(int tag) {
    return first.getEntryById(tag) != null;
  }

  /** Empty if the tag is absent. A double holds any offset of a real file exactly. */
  double[] numbers(int tag) throws IOException {
    Object value = value(tag, new double[0]);
    if (value instanceof Number number) {
      return new double[] {number.doubleValue()};
    }
    if (!value.getClass().isArray() || !value.getClass().componentType().isPrimitive()) {
      throw new IOException("tag " + tag + " holds no numbers");
    }
    return IntStream.range(0, Array.getLength(value))
        .mapToDouble(n -> Array.getDouble(value, n))
        .toArray();
  }

  int number(int tag, int otherwise) throws IOException {
    double[] numbers = numbers(tag);
    return numbers.length == 0 ? otherwise : (int) numbers[0];
  }

  String text(int tag) throws IOException {
    return value(tag, "") instanceof String text ? text.strip() : "";
  }

  private Object value(int tag, Object otherwise) throws IOException {
    Entry entry = first.getEntryById(tag);
    // The library stores the exception as the value of a tag that points past the file's end.
    if (entry != null && entry.getValue() instanceof EOFException e) {
      throw e;
    }
    return entry == null ? otherwise : entry.getValue();
  }
}
