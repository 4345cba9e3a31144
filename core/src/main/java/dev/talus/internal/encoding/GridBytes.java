package dev.talus.internal.encoding;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Fold;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A grid as bytes.
 *
 * <pre>
 * i32 columns, rows, first i, first j; f64 origin x, y, step x, y; f32 default height; u8 fold, clamp
 * </pre>
 */
public final class GridBytes {
  public static final int BYTES = 54;

  /** In the order of their codes. */
  private static final List<Fold> FOLDS = List.of(Fold.MAIN, Fold.ANTI, Fold.CHECKERBOARD);

  private GridBytes() {}

  public static byte[] encode(PageGrid grid) {
    return ByteBuffer.allocate(BYTES)
        .order(LITTLE_ENDIAN)
        .putInt(grid.x().samples())
        .putInt(grid.y().samples())
        .putInt(grid.x().first())
        .putInt(grid.y().first())
        .putDouble(grid.x().origin())
        .putDouble(grid.y().origin())
        .putDouble(grid.x().step())
        .putDouble(grid.y().step())
        .putFloat(grid.defaultHeight())
        .put((byte) FOLDS.indexOf(grid.fold()))
        .put((byte) (grid.clamp() ? 1 : 0))
        .array();
  }

  public static PageGrid decode(ByteBuffer in) {
    int columns = in.getInt();
    int rows = in.getInt();
    int firstI = in.getInt();
    int firstJ = in.getInt();
    double originX = in.getDouble();
    double originY = in.getDouble();
    GridAxis x = new GridAxis(firstI, columns, originX, in.getDouble());
    GridAxis y = new GridAxis(firstJ, rows, originY, in.getDouble());
    float defaultHeight = in.getFloat();
    return new PageGrid(x, y, FOLDS.get(in.get()), in.get() != 0, defaultHeight);
  }
}
