package dev.talus.io.internal.picture;

import ar.com.hjg.pngj.FilterType;
import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.ImageLineHelper;
import ar.com.hjg.pngj.ImageLineInt;
import ar.com.hjg.pngj.PngWriter;
import ar.com.hjg.pngj.PngjException;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** Pixels to draw on. Not Java's images, which load native libraries that servers often lack. */
final class Canvas {
  private static final int DEFLATE_LEVEL = 5;

  private final int columns;
  private final int rows;
  private final int[] pixels;

  Canvas(int columns, int rows) {
    this.columns = columns;
    this.rows = rows;
    pixels = new int[columns * rows];
    Arrays.fill(pixels, Colours.PAPER);
  }

  void set(int x, int y, int colour) {
    pixels[y * columns + x] = colour;
  }

  /** Does nothing beyond the edges. */
  void blend(int x, int y, int colour, double opacity) {
    if (x >= 0 && y >= 0 && x < columns && y < rows) {
      set(x, y, Colours.mix(pixels[y * columns + x], colour, opacity));
    }
  }

  void fill(int left, int top, int width, int height, int colour, double opacity) {
    for (int y = top; y < top + height; y++) {
      for (int x = left; x < left + width; x++) {
        blend(x, y, colour, opacity);
      }
    }
  }

  /** A line just outside a rectangle. */
  void outline(int left, int top, int width, int height, int colour) {
    fill(left - 1, top - 1, width + 2, 1, colour, 1);
    fill(left - 1, top + height, width + 2, 1, colour, 1);
    fill(left - 1, top, 1, height, colour, 1);
    fill(left + width, top, 1, height, colour, 1);
  }

  /** Draws a small figure with a round pen and smooth edges. */
  void stroke(List<Line2D> lines, double pen, int colour) {
    Rectangle2D bounds = lines.getFirst().getBounds2D();
    lines.forEach(line -> bounds.add(line.getBounds2D()));
    for (int y = (int) (bounds.getMinY() - pen); y <= bounds.getMaxY() + pen; y++) {
      for (int x = (int) (bounds.getMinX() - pen); x <= bounds.getMaxX() + pen; x++) {
        double nearest = Double.POSITIVE_INFINITY;
        for (Line2D line : lines) {
          nearest = Math.min(nearest, line.ptSegDist(x + 0.5, y + 0.5));
        }
        blend(x, y, colour, Math.clamp(pen / 2 + 0.5 - nearest, 0, 1));
      }
    }
  }

  void writePng(OutputStream out, int usedRows) throws IOException {
    try {
      PngWriter png = new PngWriter(out, new ImageInfo(columns, usedRows, Byte.SIZE, false));
      png.setShouldCloseStream(false);
      png.setFilterType(FilterType.FILTER_PAETH);
      png.setCompLevel(DEFLATE_LEVEL);
      ImageLineInt line = new ImageLineInt(png.imgInfo);
      for (int y = 0; y < usedRows; y++) {
        for (int x = 0; x < columns; x++) {
          ImageLineHelper.setPixelRGB8(line, x, pixels[y * columns + x]);
        }
        png.writeRow(line);
      }
      png.end();
    } catch (PngjException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }
}
