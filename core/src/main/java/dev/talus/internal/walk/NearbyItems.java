package dev.talus.internal.walk;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.TableIndex;
import java.util.Arrays;

/**
 * The items of the town that may come near a position, in the order of their tables and numbers.
 * Where several questions in a row fall in one of the {@link Itinerary}'s squares, the BVHs are
 * searched once for the whole square.
 */
final class NearbyItems {
  /** In metres: how far beyond its square a list holds. */
  private static final double MARGIN = 1;

  private static final int QUESTIONS_BEFORE_LISTING = 2;

  /** With more items in a square, the BVH is quicker than its list. */
  private static final int LONGEST_LIST = 12;

  private static final int OUTLINE = 6;

  int count;

  /** Each is a table's number above an item's. */
  private long[] found = new long[16];

  private final Surroundings around;
  private final BvhTraversal search = new BvhTraversal();
  private final BoxBuilder column = new BoxBuilder();
  private final long[] list = new long[LONGEST_LIST];
  private final double[] outlines = new double[LONGEST_LIST * OUTLINE];
  private final Transform pose = new Transform();
  private int listed;
  private double squareX;
  private double squareY;
  private int questions;

  NearbyItems(Surroundings around) {
    this.around = around;
  }

  void prepare() {
    search.prepare();
    squareX = Double.NaN;
  }

  void forget() {
    search.forget();
  }

  int table(int n) {
    return (int) (found[n] >>> Integer.SIZE);
  }

  int item(int n) {
    return (int) found[n];
  }

  /** Finds at least those that come within {@code reach} of a position, below a height. */
  void find(double x, double y, double reach, double top) {
    double east = Math.floor(x / Itinerary.SQUARE);
    double north = Math.floor(y / Itinerary.SQUARE);
    questions = east == squareX && north == squareY ? questions + 1 : 1;
    squareX = east;
    squareY = north;
    if (questions == QUESTIONS_BEFORE_LISTING) {
      listSquare();
    }
    if (questions < QUESTIONS_BEFORE_LISTING || listed > LONGEST_LIST || reach > MARGIN) {
      search(x, y, reach, top, Integer.MAX_VALUE);
      return;
    }
    count = 0;
    for (int n = 0; n < listed; n++) {
      found[count] = list[n];
      count += isBeside(n * OUTLINE, x, y, reach) ? 0 : 1;
    }
  }

  private void listSquare() {
    search(
        (squareX + 0.5) * Itinerary.SQUARE,
        (squareY + 0.5) * Itinerary.SQUARE,
        Itinerary.SQUARE / 2 + MARGIN,
        Double.POSITIVE_INFINITY,
        LONGEST_LIST + 1);
    listed = count;
    for (int n = 0; n < listed && listed <= LONGEST_LIST; n++) {
      list[n] = found[n];
      outline(around.town.table(table(n)), item(n), n * OUTLINE);
    }
  }

  /** Notes an item's box as seen from above: its middle, its x axis, and half its two sides. */
  private void outline(TableIndex table, int item, int at) {
    Box box = table.bounds(item);
    table.transform(item, pose);
    boolean isUpright = table.table.poses().isUpright(table.row(item));
    double scale = isUpright ? table.table.poses().scale(table.row(item)) : Double.NaN;
    double middleX = (box.minX() + box.maxX()) / 2;
    double middleY = (box.minY() + box.maxY()) / 2;
    outlines[at] = pose.worldX(middleX, middleY, 0);
    outlines[at + 1] = pose.worldY(middleX, middleY, 0);
    outlines[at + 2] = pose.east(1, 0, 0) / scale;
    outlines[at + 3] = pose.north(1, 0, 0) / scale;
    outlines[at + 4] = (box.maxX() - middleX) * scale + WalkLimits.SKIN;
    outlines[at + 5] = (box.maxY() - middleY) * scale + WalkLimits.SKIN;
  }

  /** Never so for a tilted item, whose outline is NaN. */
  private boolean isBeside(int at, double x, double y, double reach) {
    double[] o = outlines;
    double east = x - o[at];
    double north = y - o[at + 1];
    return Math.max(
            Math.abs(east * o[at + 2] + north * o[at + 3]) - o[at + 4],
            Math.abs(north * o[at + 2] - east * o[at + 3]) - o[at + 5])
        > reach;
  }

  private void search(double x, double y, double reach, double top, int most) {
    count = 0;
    for (int number = 0; number < around.town.tables(); number++) {
      TableIndex table = around.town.table(number);
      search.inBox(
          table.bvh,
          column
              .clear()
              .add(x - reach, y - reach, table.bvh.bottom())
              .add(x + reach, y + reach, Math.min(top, table.bvh.top())));
      for (int item = search.next();
          item != BvhTraversal.DONE && count < most;
          item = search.next()) {
        insert((long) number << Integer.SIZE | item);
      }
    }
  }

  /** The order decides ties between faces, so it must not depend on how they were found. */
  private void insert(long key) {
    if (count == found.length) {
      found = Arrays.copyOf(found, 2 * count);
    }
    int at = count++;
    for (; at > 0 && found[at - 1] > key; at--) {
      found[at] = found[at - 1];
    }
    found[at] = key;
  }
}
