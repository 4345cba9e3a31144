package dev.talus.internal.town;

import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.Pack;

/** Finds the faces that a probe meets: by the kernels, and in doubles where those are in doubt. */
final class Contacts {
  /** For a wide probe, a face is upright if its normal's z is less. Rounded corners tilt a wall. */
  private static final double UPRIGHT = 1e-4;

  /** Crossings of the vertical line, in order of height. */
  final Hits ups = new Hits();

  final Hits downs = new Hits();

  /** Contacts of a wide probe. */
  final Hits wideUps = new Hits();

  final Hits wideDowns = new Hits();

  private final float[] heights = new float[Pack.MAX_LANES];
  private final double[] corners = new double[Body.CORNERS];
  private final double[] section = new double[4];

  void clear() {
    ups.size = 0;
    downs.size = 0;
    wideUps.size = 0;
    wideDowns.size = 0;
  }

  /**
   * Names a face by the number of its tile along x, and the place of its {@link Pack#FACE} field.
   */
  private static long face(Tile tile, int place) {
    return (long) Tile.keyI(tile.key) << Integer.SIZE | place;
  }

  static long tileUnitsX(long face) {
    return face >> Integer.SIZE << Tile.BITS;
  }

  static int place(long face) {
    return (int) face;
  }

  /** Adds the crossings of one of a leaf's packs with the vertical line. */
  void cross(
      FaceKernels kernels, Tile tile, long found, boolean up, double x, double y, double headroom) {
    long leaf = tile.leafOf(found);
    int start = up ? Tile.packStart(leaf) : Tile.downStart(leaf);
    int size = up ? Tile.upCount(leaf) : tile.downCount(leaf);
    float dx = (float) (x - Tile.centre(Tile.units(x), Tile.shiftOf(found)));
    float dy = (float) (y - Tile.centre(Tile.units(y), Tile.shiftOf(found)));
    Hits hits = up ? ups : downs;
    for (int at = start, count; at < start + size; at += count) {
      count = Math.min(kernels.lanes(), start + size - at);
      long lanes = kernels.cross(tile.packs, at, size, count, dx, dy, heights) & firstLanes(count);
      for (; lanes != 0; lanes &= lanes - 1) {
        int lane = Long.numberOfTrailingZeros(lanes);
        int place = at + lane + Pack.FACE * size;
        float height =
            Float.isNaN(heights[lane]) ? exactCrossing(tile, place, x, y) : heights[lane];
        if (!Float.isNaN(height)) {
          hits.insert(
              height,
              height - headroom,
              tile.intAt(at + lane + Pack.SHELL * size),
              face(tile, place));
        }
      }
    }
  }

  private static long firstLanes(int count) {
    return -1L >>> (Long.SIZE - count);
  }

  private float exactCrossing(Tile tile, int place, double x, double y) {
    tile.body(place).corners(tile.triangle(place), corners, 0);
    return (float) Triangles.crossing(corners, x, y);
  }

  /** Adds a wide probe's contacts, going east leaf by leaf. A face may be added more than once. */
  void sweep(
      FaceKernels kernels, TileTable table, ProbeSize size, boolean withDowns, double x, double y) {
    long unitsY = Tile.units(y);
    long last = Tile.units(x + size.width() / 2);
    int shift;
    for (long unitsX = Tile.units(x - size.width() / 2);
        unitsX <= last;
        unitsX = ((unitsX >> shift) + 1) << shift) {
      Tile tile = table.isNear((double) unitsX * Tile.UNIT, y, 0) ? table.at(unitsX, unitsY) : null;
      shift = Tile.BITS;
      if (tile != null) {
        long found = tile.find(unitsX, unitsY);
        shift = Tile.shiftOf(found);
        graze(kernels, tile, found, unitsX, true, size, x, y);
        if (withDowns) {
          graze(kernels, tile, found, unitsX, false, size, x, y);
        }
      }
    }
  }

  private void graze(
      FaceKernels kernels,
      Tile tile,
      long found,
      long unitsX,
      boolean up,
      ProbeSize probe,
      double x,
      double y) {
    long leaf = tile.leafOf(found);
    int start = up ? Tile.packStart(leaf) : Tile.downStart(leaf);
    int size = up ? Tile.upCount(leaf) : tile.downCount(leaf);
    int shift = Tile.shiftOf(found);
    // The margins hold only inside the leaf, so the strip is cut down to it.
    double half = Tile.centre(0, shift);
    double west = Math.max(-half, x - probe.width() / 2 - Tile.centre(unitsX, shift));
    double east = Math.min(half, x + probe.width() / 2 - Tile.centre(unitsX, shift));
    float dx = (float) ((west + east) / 2);
    float dy = (float) (y - Tile.centre(Tile.units(y), shift));
    float reach = (float) ((east - west) / 2);
    for (int at = start, count; at < start + size; at += count) {
      count = Math.min(kernels.lanes(), start + size - at);
      long lanes = kernels.graze(tile.packs, at, size, count, dx, dy, reach) & firstLanes(count);
      for (; lanes != 0; lanes &= lanes - 1) {
        touch(
            tile,
            at + Long.numberOfTrailingZeros(lanes) + Pack.FACE * size,
            probe,
            x,
            y,
            up ? wideUps : wideDowns);
      }
    }
  }

  /**
   * The probe meets a point of the face, at a distance d from its middle, with its tip d * 2H / w
   * lower.
   */
  private void touch(Tile tile, int place, ProbeSize probe, double x, double y, Hits hits) {
    Body body = tile.body(place);
    body.corners(tile.triangle(place), corners, 0);
    if (!Triangles.section(corners, y, section)) {
      return;
    }
    double half = probe.width() / 2;
    double west = Math.max(section[0] - x, -half);
    double east = Math.min(section[2] - x, half);
    body.normal(tile.triangle(place), corners);
    if (west > east || Math.abs(corners[2]) < UPRIGHT) {
      return;
    }
    double contact =
        Math.max(
            tip(west, probe, x),
            Math.max(tip(east, probe, x), tip(Math.clamp(0, west, east), probe, x)));
    double low = Math.min(heightOnSection(west, x), heightOnSection(east, x)) - probe.headroom();
    hits.add((float) contact, low, 0, face(tile, place));
  }

  private double tip(double offset, ProbeSize probe, double x) {
    return heightOnSection(offset, x) - probe.headroom() * (2 * Math.abs(offset) / probe.width());
  }

  private double heightOnSection(double offset, double x) {
    double length = section[2] - section[0];
    return length > 0
        ? section[1] + (offset - (section[0] - x)) / length * (section[3] - section[1])
        : section[1];
  }
}
