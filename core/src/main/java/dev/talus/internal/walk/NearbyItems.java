package dev.talus.internal.walk;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.town.PoseColumn;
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

  int count;

  /** Each is a table's number above an item's. */
  private long[] found = new long[16];

  private final Surroundings around;
  private final BvhTraversal search = new BvhTraversal();
  private final BoxBuilder column = new BoxBuilder();
  private final long[] list = new long[LONGEST_LIST];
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
      count += mayCover(around.town.table(table(count)), item(count), x, y, reach) ? 1 : 0;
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
    System.arraycopy(found, 0, list, 0, Math.min(listed, LONGEST_LIST));
  }

  private static boolean mayCover(TableIndex table, int item, double x, double y, double reach) {
    PoseColumn poses = table.table.poses();
    int row = table.row(item);
    Box bounds = table.bounds(item);
    return !poses.isUpright(row) || poses.mayCover(row, bounds, x, y, reach + WalkLimits.SKIN);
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
