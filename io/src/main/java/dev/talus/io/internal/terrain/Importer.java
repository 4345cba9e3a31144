package dev.talus.io.internal.terrain;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts what a reader finds into an edit: moved, mirrored where the steps run the other way, and
 * scaled.
 */
public final class Importer implements TerrainReader.Sink {
  /** Maps the file's indices along one axis to the world's. */
  private record AxisMapping(int by, boolean mirrored) {
    int firstSample(int first, int count) {
      return mirrored ? by - (first + count - 1) : by + first;
    }

    /** A mirrored cell is named after its other end. */
    int firstCell(int first, int count) {
      return firstSample(first, count + 1);
    }

    int source(int n, int count) {
      return mirrored ? count - 1 - n : n;
    }
  }

  /** Tiles, and not whole rows, keep the pages of a very wide map from being written many times. */
  private static final int TILE_COLUMNS = 4 * Grid.PAGE_CELLS;

  private final Path file;
  private final Edit edit;
  private final Scaling scaling;
  private final AxisMapping alongX;
  private final AxisMapping alongY;
  private LongConsumer listener = _ -> {};
  private float[] tile = new float[0];
  private long samples;
  private long noData;

  /** What a tile would cover, if samples with no data are to leave the world as it is. */
  private float @Nullable [] beneath;

  private Importer(Path file, Edit edit, Scaling scaling, AxisMapping alongX, AxisMapping alongY) {
    this.file = file;
    this.edit = edit;
    this.scaling = scaling;
    this.alongX = alongX;
    this.alongY = alongY;
  }

  /** For a world whose indices are the file's. */
  public static Importer inPlace(Path file, Edit edit, Scaling scaling) {
    return new Importer(file, edit, scaling, new AxisMapping(0, false), new AxisMapping(0, false));
  }

  /**
   * As {@link #inPlace}, for a new world without data, where no data must not hide earlier tiles.
   */
  public static Importer layered(Path file, Edit edit, Scaling scaling) {
    Importer importer = inPlace(file, edit, scaling);
    importer.beneath = new float[TILE_COLUMNS * Grid.PAGE_CELLS];
    importer.noData = (long) edit.grid().columns() * edit.grid().rows();
    return importer;
  }

  /** Puts index (0, 0) of the file's grid at a position of the world. */
  public static Importer at(double x, double y, Grid from, Path file, Edit edit, Scaling scaling)
      throws IOException {
    Grid to = edit.grid();
    double i = Metres.indexX(to, x);
    double j = Metres.indexY(to, y);
    int nearestI = Math.clamp(Math.round(i), to.firstI(), to.lastI());
    int nearestJ = Math.clamp(Math.round(j), to.firstJ(), to.lastJ());
    if (!(Math.abs(i - nearestI) <= Metres.SLACK && Math.abs(j - nearestJ) <= Metres.SLACK)) {
      throw new IOException(
          "%s is no sample of the world; the nearest is %s"
              .formatted(Metres.point(x, y), Metres.point(to.x(nearestI), to.y(nearestJ))));
    }
    return new Importer(
        file,
        edit,
        scaling,
        new AxisMapping(nearestI, from.stepX() * to.stepX() < 0),
        new AxisMapping(nearestJ, from.stepY() * to.stepY() < 0));
  }

  /** Delivers a map's samples. */
  public interface Source {
    void read(TerrainReader.Sink sink) throws IOException;
  }

  /** The listener hears how many samples are done. */
  public void copy(Source source, LongConsumer listener, List<String> notes) throws IOException {
    this.listener = listener;
    source.read(this);
    if (noData > 0) {
      notes.add("samples with no data: " + noData);
    }
  }

  @Override
  public void heights(Area area, float[] heights) throws IOException {
    int rows = area.rows();
    int i = alongX.firstSample(area.i(), area.columns());
    int j = alongY.firstSample(area.j(), rows);
    requireInside(i, j, i + area.columns() - 1, j + rows - 1);
    for (int left = 0; left < area.columns(); left += TILE_COLUMNS) {
      int columns = Math.min(TILE_COLUMNS, area.columns() - left);
      if (tile.length < columns * rows) {
        tile = new float[columns * rows];
      }
      for (int r = 0; r < rows; r++) {
        int from = source(area, left, r);
        int stride = alongX.mirrored ? -1 : 1;
        for (int c = 0; c < columns; c++) {
          tile[r * columns + c] = scaling.apply(heights[from + c * stride]);
        }
      }
      if (beneath != null) {
        keepBeneath(i + left, j, columns, rows, beneath);
      }
      boolean finite = true;
      for (int n = 0; n < columns * rows && finite; n++) {
        finite = Float.isFinite(tile[n]);
      }
      if (finite) {
        edit.setHeights(i + left, j, columns, rows, tile);
      } else {
        putWithGaps(i + left, j, columns, rows);
      }
    }
    samples += (long) area.columns() * rows;
    listener.accept(samples);
  }

  private void keepBeneath(int i, int j, int columns, int rows, float[] earlier) {
    edit.getHeights(i, j, columns, rows, earlier);
    int empty = 0;
    for (int n = 0; n < columns * rows; n++) {
      empty += Float.isNaN(earlier[n]) ? 1 : 0;
      if (Float.isNaN(tile[n])) {
        tile[n] = earlier[n];
      }
    }
    // Those that stay empty are counted again when they are written.
    noData -= empty;
  }

  /** An edit takes only finite heights, so the gaps are cut out afterwards. */
  private void putWithGaps(int i, int j, int columns, int rows) throws IOException {
    BitSet gaps = new BitSet(columns * rows);
    for (int n = 0; n < columns * rows; n++) {
      if (Float.isInfinite(tile[n])) {
        throw new IOException(
            "%s: the height for sample (%s, %s) is infinite"
                .formatted(file, i + n % columns, j + n / columns));
      }
      if (Float.isNaN(tile[n])) {
        gaps.set(n);
        tile[n] = 0;
      }
    }
    noData += gaps.cardinality();
    if (gaps.cardinality() < columns * rows) {
      edit.setHeights(i, j, columns, rows, tile);
    }
    for (int from = gaps.nextSetBit(0); from >= 0; ) {
      int end = gaps.nextClearBit(from);
      int row = from / columns;
      int rowEnd = (row + 1) * columns;
      for (; from < end; rowEnd += columns, row++) {
        int to = Math.min(end, rowEnd);
        edit.setNoData(i + from % columns, j + row, to - from, 1);
        from = to;
      }
      from = gaps.nextSetBit(end);
    }
  }

  @Override
  public void cells(Area area, int[] materials, boolean[] holes) throws IOException {
    int columns = area.columns();
    int i = alongX.firstCell(area.i(), columns);
    int j = alongY.firstCell(area.j(), area.rows());
    requireInside(i, j, i + columns, j + area.rows());
    int[] placedMaterials = new int[columns * area.rows()];
    boolean[] placedHoles = new boolean[placedMaterials.length];
    for (int n = 0; n < placedMaterials.length; n++) {
      int source = source(area, n % columns, n / columns);
      placedMaterials[n] = materials[source];
      placedHoles[n] = holes[source];
    }
    edit.setMaterials(i, j, columns, area.rows(), placedMaterials);
    edit.setHoles(i, j, columns, area.rows(), placedHoles);
  }

  private int source(Area area, int column, int row) {
    return alongY.source(row, area.rows()) * area.columns() + alongX.source(column, area.columns());
  }

  private void requireInside(int firstI, int firstJ, int lastI, int lastJ) throws IOException {
    Grid grid = edit.grid();
    if (firstI < grid.firstI()
        || firstJ < grid.firstJ()
        || lastI > grid.lastI()
        || lastJ > grid.lastJ()) {
      throw new IOException(
          file + " does not fit there: the world runs from " + Metres.extent(grid));
    }
  }
}
