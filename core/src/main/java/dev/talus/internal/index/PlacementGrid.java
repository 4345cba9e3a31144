package dev.talus.internal.index;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Says which items of a table may be ground over a position, mostly in one look-up. It is a uniform
 * grid over them, in which a crowded cell holds a finer grid.
 *
 * <p>A cell's word is 0 for no item, the only item plus one, or a negative number for {@link
 * #expand}.
 */
public final class PlacementGrid {
  /** A cell with more small items than this gets a grid of its own. */
  private static final int CROWD = 8;

  private static final int INNER_CELLS_AN_ITEM = 4;
  private static final int MAX_DEPTH = 8;

  /** Keeps memory in proportion to the cells, where large items are piled up. */
  private static final int LISTINGS_A_CELL = 16;

  private final double west;
  private final double south;
  private final double perMetre;

  /** With an empty cell at each end, which stands for all that is outside. */
  private final int columns;

  private final int rows;
  private final int[] words;

  /**
   * From minus a cell's word on: items plus one, of which the last is negated; or 0 and an inner
   * grid's number.
   */
  private final int[] lists;

  private final PlacementGrid[] inner;

  /** The items' outlines, seen from above. */
  interface Outlines {
    /** An item's box, which is good until the next call. */
    BoxBuilder box(int item);

    /** False only if an item is wholly beside a square. */
    boolean mayTouch(int item, double centreX, double centreY, double half);
  }

  static PlacementGrid of(int[] items, int cells, Outlines outlines) {
    return new PlacementGrid(
        items,
        cells,
        outlines,
        Box.of(
            Double.NEGATIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            Double.POSITIVE_INFINITY),
        1);
  }

  private PlacementGrid(int[] items, int cells, Outlines outlines, Box within, int depth) {
    BoxBuilder all = new BoxBuilder();
    // West, south, east and north of each item.
    double[] boxes = new double[4 * items.length];
    for (int n = 0; n < items.length; n++) {
      BoxBuilder box = outlines.box(items[n]);
      boxes[4 * n] = Math.clamp(box.min(0) - FaceGrid.SLACK, within.minX(), within.maxX());
      boxes[4 * n + 1] = Math.clamp(box.min(1) - FaceGrid.SLACK, within.minY(), within.maxY());
      boxes[4 * n + 2] = Math.clamp(box.max(0) + FaceGrid.SLACK, within.minX(), within.maxX());
      boxes[4 * n + 3] = Math.clamp(box.max(1) + FaceGrid.SLACK, within.minY(), within.maxY());
      all.add(boxes[4 * n], boxes[4 * n + 1], 0).add(boxes[4 * n + 2], boxes[4 * n + 3], 0);
    }
    double side = cellSide(all, boxes, cells);
    perMetre = 1 / side;
    west = all.centre(0) - all.size(0) / 2 - 1.25 * side;
    south = all.centre(1) - all.size(1) / 2 - 1.25 * side;
    columns = (int) (all.size(0) * perMetre) + 4;
    rows = (int) (all.size(1) * perMetre) + 4;
    words = new int[columns * rows];
    int[] listed = list(items, boxes, outlines);
    IntList packed = new IntList();
    packed.add(0);
    List<PlacementGrid> grids = new ArrayList<>();
    for (int cell = 0, from = 0, to; cell < words.length; cell++, from = to) {
      to = words[cell];
      words[cell] = to - from > 1 ? -packed.size : to > from ? items[listed[from]] + 1 : 0;
      if (depth < MAX_DEPTH && isCrowded(listed, from, to, boxes)) {
        packed.add(0);
        packed.add(grids.size());
        grids.add(
            new PlacementGrid(
                Arrays.stream(listed, from, to).map(n -> items[n]).toArray(),
                INNER_CELLS_AN_ITEM * (to - from),
                outlines,
                box(cell),
                depth + 1));
      } else {
        for (int n = from; n < to && to - from > 1; n++) {
          packed.add((items[listed[n]] + 1) * (n + 1 < to ? 1 : -1));
        }
      }
    }
    lists = packed.toArray();
    inner = grids.toArray(PlacementGrid[]::new);
  }

  private static double cellSide(BoxBuilder all, double[] boxes, int cells) {
    double side =
        Math.max(
            Math.max(1e-3, Math.sqrt(all.size(0) * all.size(1) / cells)),
            (all.size(0) + all.size(1)) / cells);
    while (listings(boxes, side) > (double) LISTINGS_A_CELL * Math.max(cells, boxes.length / 4)) {
      side *= 2;
    }
    return side;
  }

  private static double listings(double[] boxes, double side) {
    double listings = 0;
    for (int at = 0; at < boxes.length; at += 4) {
      listings +=
          ((boxes[at + 2] - boxes[at]) / side + 1) * ((boxes[at + 3] - boxes[at + 1]) / side + 1);
    }
    return listings;
  }

  /**
   * The places among the items that touch each cell, cell after cell. It leaves in each word where
   * its cell's end.
   */
  private int[] list(int[] items, double[] boxes, Outlines outlines) {
    IntList pairs = new IntList();
    double side = 1 / perMetre;
    for (int n = 0; n < items.length; n++) {
      int firstColumn = column(boxes[4 * n]);
      int lastColumn = column(boxes[4 * n + 2]);
      for (int row = row(boxes[4 * n + 1]), lastRow = row(boxes[4 * n + 3]);
          row <= lastRow;
          row++) {
        for (int column = firstColumn; column <= lastColumn; column++) {
          if (outlines.mayTouch(
              items[n],
              west + (column + 0.5) * side,
              south + (row + 0.5) * side,
              side / 2 + FaceGrid.SLACK)) {
            pairs.add(row * columns + column);
            pairs.add(n);
            words[row * columns + column]++;
          }
        }
      }
    }
    for (int cell = 0, start = 0; cell < words.length; cell++) {
      int count = words[cell];
      words[cell] = start;
      start += count;
    }
    int[] listed = new int[pairs.size / 2];
    for (int at = 0; at < pairs.size; at += 2) {
      listed[words[pairs.values[at]]++] = pairs.values[at + 1];
    }
    return listed;
  }

  /** A finer grid helps only with items that leave most of the cell free. */
  private boolean isCrowded(int[] listed, int from, int to, double[] boxes) {
    return to - from > CROWD
        && Arrays.stream(listed, from, to)
                .filter(
                    n ->
                        Math.max(
                                    boxes[4 * n + 2] - boxes[4 * n],
                                    boxes[4 * n + 3] - boxes[4 * n + 1])
                                * perMetre
                            < 0.5)
                .count()
            > CROWD;
  }

  private Box box(int cell) {
    double x = west + (cell % columns) / perMetre;
    double y = south + Math.floorDiv(cell, columns) / perMetre;
    return Box.of(
        x - FaceGrid.SLACK,
        y - FaceGrid.SLACK,
        x + 1 / perMetre + FaceGrid.SLACK,
        y + 1 / perMetre + FaceGrid.SLACK);
  }

  /** A negative number goes to the last, which is as empty as the first. */
  private int column(double x) {
    return Math.min((int) ((x - west) * perMetre) & Integer.MAX_VALUE, columns - 1);
  }

  private int row(double y) {
    return Math.min((int) ((y - south) * perMetre) & Integer.MAX_VALUE, rows - 1);
  }

  /** The word of the cell at a position. */
  public int word(double x, double y) {
    return words[row(y) * columns + column(x)];
  }

  /** Adds the items that a negative word at a position stands for. */
  public void expand(int word, double x, double y, IntList items) {
    if (lists[-word] == 0) {
      PlacementGrid grid = inner[lists[1 - word]];
      int finer = grid.word(x, y);
      if (finer < 0) {
        grid.expand(finer, x, y, items);
      } else if (finer > 0) {
        items.add(finer - 1);
      }
      return;
    }
    int at = -word;
    do {
      items.add(Math.abs(lists[at]) - 1);
    } while (lists[at++] > 0);
  }
}
