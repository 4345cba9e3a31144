package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.index.IntList;
import dev.talus.internal.index.PlacedGrid;
import dev.talus.internal.index.TileTable;
import dev.talus.internal.index.TownTile;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;
import java.util.Arrays;

/**
 * Finds the contacts of a wide probe. The kernels pick the faces that its strip may touch, and
 * doubles work out the contacts in the world's coordinates. A face may be listed more than once.
 */
final class WideProbe {
  /** A face is upright if its normal's z is less. Rounded corners tilt a wall. */
  private static final double UPRIGHT = 1e-4;

  final FaceHits ups = new FaceHits();
  final FaceHits downs = new FaceHits();

  private final IntList slots = new IntList();
  private final double[] corners = new double[Triangles.DOUBLES];
  private final double[] section = new double[4];

  /** The probe that is being answered. */
  private FaceKernels kernels;

  private Probe probe = Probe.primary();
  private boolean withDowns;
  private double x;
  private double y;

  /** The placement that is being searched, and the probe's middle in its grid. */
  private int slot;

  private double middleX;
  private double middleY;

  WideProbe(FaceKernels kernels) {
    this.kernels = kernels;
  }

  void use(FaceKernels kernels, Probe probe, boolean withDowns) {
    this.kernels = kernels;
    this.probe = probe;
    this.withDowns = withDowns;
  }

  void run(GroundIndex index, double atX, double atY) {
    x = atX;
    y = atY;
    ups.size = 0;
    downs.size = 0;
    listSlots(index.table);
    for (int n = 0; n < slots.size; n++) {
      if (n == 0 || slots.values[n] != slot) {
        slot = slots.values[n];
        PlacedGrid placement = index.slots.get(slot);
        middleX = placement.gridX(x, y);
        middleY = placement.gridY(x, y);
        search(placement, 0, 0, 0, placement.grid.shift);
      }
    }
  }

  /** Goes east along the strip, part by part. */
  private void listSlots(TileTable table) {
    slots.size = 0;
    double west = Math.max(table.west, x - probe.width() / 2);
    double east = Math.min(table.east, x + probe.width() / 2);
    if (west > east || !table.isNear(west, y, 0)) {
      return;
    }
    int metresY = table.metresY(y);
    for (int metresX = table.metresX(west); metresX <= table.metresX(east); ) {
      int[] parts = table.parts(metresX, metresY);
      int word = TownTile.word(parts, metresX, metresY);
      if (word > 0) {
        slots.add(word);
      }
      for (int at = -word; word < 0 && parts[at] != 0; at++) {
        slots.add(parts[at]);
      }
      metresX = TownTile.nextPart(parts, metresX);
    }
    Arrays.sort(slots.values, 0, slots.size);
  }

  /** Searches the square of a node, whose corner is given in units. */
  private void search(PlacedGrid placement, int node, long unitsX, long unitsY, int shift) {
    long word = placement.grid.nodes[node];
    if (word > 0) {
      searchLeaf(
          placement, word, FaceGrid.centre(unitsX, shift), FaceGrid.centre(unitsY, shift), shift);
    }
    if (word >= 0) {
      return;
    }
    int bits = FaceGrid.sideBits(word);
    int partShift = shift - bits;
    double reachX = Math.abs(placement.cosine) * probe.width() / 2;
    double reachY = Math.abs(placement.sine) * probe.width() / 2;
    int west = part(middleX - reachX, unitsX, partShift, bits);
    int east = part(middleX + reachX, unitsX, partShift, bits);
    int north = part(middleY + reachY, unitsY, partShift, bits);
    for (int row = part(middleY - reachY, unitsY, partShift, bits); row <= north; row++) {
      for (int column = west; column <= east; column++) {
        search(
            placement,
            FaceGrid.firstChild(word) + 2 * (row << bits | column),
            unitsX + ((long) column << partShift),
            unitsY + ((long) row << partShift),
            partShift);
      }
    }
  }

  private static int part(double position, long corner, int shift, int bits) {
    return Math.clamp((FaceGrid.units(position) - corner) >> shift, 0, (1 << bits) - 1);
  }

  private void searchLeaf(
      PlacedGrid placement, long leaf, double centreX, double centreY, int shift) {
    // The margins hold only inside the leaf, so the strip is cut down to it: from and to are metres
    // east of its middle. An axis that the strip does not move along cuts nothing or everything.
    double half = FaceGrid.centre(0, shift) + FaceGrid.SLACK;
    double alongX = placement.cosine == 0 ? Double.MIN_NORMAL : placement.cosine;
    double alongY = placement.sine == 0 ? Double.MIN_NORMAL : -placement.sine;
    double x0 = (centreX - Math.copySign(half, alongX) - middleX) / alongX;
    double x1 = (centreX + Math.copySign(half, alongX) - middleX) / alongX;
    double y0 = (centreY - Math.copySign(half, alongY) - middleY) / alongY;
    double y1 = (centreY + Math.copySign(half, alongY) - middleY) / alongY;
    double from = Math.max(-probe.width() / 2, Math.max(x0, y0));
    double to = Math.min(probe.width() / 2, Math.min(x1, y1));
    if (from > to) {
      return;
    }
    float dx = (float) (middleX + alongX * (from + to) / 2 - centreX);
    float dy = (float) (middleY + alongY * (from + to) / 2 - centreY);
    float reachX = (float) (alongX * (to - from) / 2);
    float reachY = (float) (alongY * (to - from) / 2);
    for (int pack = 0; pack < (withDowns ? 2 : 1); pack++) {
      int start = pack == 0 ? FaceGrid.upStart(leaf) : FaceGrid.downStart(leaf);
      int faces = pack == 0 ? FaceGrid.upCount(leaf) : placement.grid.downCount(leaf);
      for (int at = start, count; at < start + faces; at += count) {
        count = Math.min(kernels.lanes(), start + faces - at);
        long lanes = kernels.graze(placement.grid.packs, at, faces, count, dx, dy, reachX, reachY);
        for (; lanes != 0; lanes &= lanes - 1) {
          touch(placement, at + Long.numberOfTrailingZeros(lanes), faces, pack == 0 ? ups : downs);
        }
      }
    }
  }

  /**
   * The probe meets a point of the face, at a distance d from its middle, with its tip d * 2H / w
   * lower.
   */
  private void touch(PlacedGrid placement, int face, int stride, FaceHits hits) {
    int triangle = placement.grid.intAt(face + FacePack.TRIANGLE * stride);
    placement.placed.corners(triangle, corners, 0);
    if (!Triangles.section(corners, y, section)) {
      return;
    }
    double west = Math.max(section[0] - x, -probe.width() / 2);
    double east = Math.min(section[2] - x, probe.width() / 2);
    placement.placed.normal(triangle, corners);
    if (west > east || Math.abs(corners[2]) < UPRIGHT) {
      return;
    }
    double contact = Math.max(tip(west), Math.max(tip(east), tip(Math.clamp(0, west, east))));
    double bottom = Math.min(heightOnSection(west), heightOnSection(east));
    hits.add((float) contact, (float) bottom, FaceHits.name(slot, triangle), FaceHits.NO_SOLID);
  }

  private double tip(double offset) {
    return heightOnSection(offset) - probe.headroom() * (2 * Math.abs(offset) / probe.width());
  }

  private double heightOnSection(double offset) {
    double length = section[2] - section[0];
    return length > 0
        ? section[1] + (offset - (section[0] - x)) / length * (section[3] - section[1])
        : section[1];
  }
}
