package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;
import dev.talus.internal.town.TriangleMesh;

/**
 * Finds the contacts of a wide probe. The kernels pick the faces that its strip may touch, and
 * doubles work out the contacts in the world's coordinates. A face may be listed more than once.
 */
final class WideProbe {
  /** A face is upright if its normal's z is less. Rounded corners tilt a wall. */
  private static final double UPRIGHT = 1e-4;

  final FaceHits ups = new FaceHits();
  final FaceHits downs = new FaceHits();

  private final Candidates candidates;
  private final TiltedFaces tilted = new TiltedFaces();
  private final Transform transform = new Transform();
  private final double[] corners = new double[Triangles.DOUBLES];
  private final double[] section = new double[4];

  /** The probe that is being answered. */
  private FaceKernels kernels = Dispatch.forBatch().faces();

  private Probe probe = Probe.primary();
  private boolean withDowns;
  private double x;
  private double y;

  /** The candidate that is being searched. */
  private int candidate;

  /** The probe's middle in its grid, and how far a metre east is along the grid's axes. */
  private double middleX;

  private double middleY;
  private double eastX;
  private double eastY;

  WideProbe(Candidates candidates) {
    this.candidates = candidates;
  }

  void use(FaceKernels kernels, Probe probe, boolean withDowns) {
    this.kernels = kernels;
    this.probe = probe;
    this.withDowns = withDowns;
    tilted.prepare();
  }

  void forget() {
    tilted.forget();
  }

  void run(TownIndex town, int first, double atX, double atY) {
    x = atX;
    y = atY;
    ups.size = 0;
    downs.size = 0;
    for (candidate = first; candidate != Candidates.NONE; candidate = candidates.next[candidate]) {
      TableIndex table = town.table(candidates.table[candidate]);
      int item = candidates.item[candidate];
      TriangleMesh mesh = table.part(item).mesh;
      if (candidates.leaf[candidate] == Candidates.TILTED) {
        tilted.start(table, item, transform, x, y, probe.width() / 2);
        for (int triangle = tilted.next();
            triangle != BvhTraversal.DONE;
            triangle = tilted.next()) {
          touch(mesh, triangle);
        }
      } else {
        FaceGrid grid = table.grid(item);
        table.transform(item, transform);
        middleX = transform.meshX(x, y, 0) * grid.scale - grid.west;
        middleY = transform.meshY(x, y, 0) * grid.scale - grid.south;
        eastX = transform.alongX(grid.scale, 0, 0);
        eastY = transform.alongY(grid.scale, 0, 0);
        search(mesh, grid, 0, 0, 0, grid.shift);
      }
    }
  }

  /** Searches the square of a node, whose corner is given in units. */
  private void search(
      TriangleMesh mesh, FaceGrid grid, int node, long unitsX, long unitsY, int shift) {
    long word = grid.nodes[node];
    if (word > 0) {
      searchLeaf(
          mesh, grid, word, FaceGrid.centre(unitsX, shift), FaceGrid.centre(unitsY, shift), shift);
    }
    if (word >= 0) {
      return;
    }
    int bits = FaceGrid.sideBits(word);
    int partShift = shift - bits;
    double reachX = Math.abs(eastX) * probe.width() / 2;
    double reachY = Math.abs(eastY) * probe.width() / 2;
    int west = part(middleX - reachX, unitsX, partShift, bits);
    int east = part(middleX + reachX, unitsX, partShift, bits);
    int north = part(middleY + reachY, unitsY, partShift, bits);
    for (int row = part(middleY - reachY, unitsY, partShift, bits); row <= north; row++) {
      for (int column = west; column <= east; column++) {
        search(
            mesh,
            grid,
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
      TriangleMesh mesh, FaceGrid grid, long leaf, double centreX, double centreY, int shift) {
    // The margins hold only inside the leaf, so the strip is cut down to it: from and to are metres
    // east of its middle. An axis that the strip does not move along cuts nothing or everything.
    double half = FaceGrid.centre(0, shift) + FaceGrid.SLACK;
    double alongX = eastX == 0 ? Double.MIN_NORMAL : eastX;
    double alongY = eastY == 0 ? Double.MIN_NORMAL : eastY;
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
    int end = withDowns ? FaceGrid.end(leaf) : FaceGrid.downStart(leaf);
    for (int pack = FaceGrid.upStart(leaf); pack < end; pack += FacePack.FLOATS) {
      for (int lanes = kernels.graze(grid.packs, pack, dx, dy, reachX, reachY);
          lanes != 0;
          lanes &= lanes - 1) {
        touch(mesh, grid.triangle(pack, Integer.numberOfTrailingZeros(lanes)));
      }
    }
  }

  /**
   * The probe meets a point of the face, at a distance d from its middle, with its tip d * 2H / w
   * lower.
   */
  private void touch(TriangleMesh mesh, int triangle) {
    mesh.sortedCorners(triangle, transform, corners, 0);
    if (!Triangles.section(corners, y, section)) {
      return;
    }
    double west = Math.max(section[0] - x, -probe.width() / 2);
    double east = Math.min(section[2] - x, probe.width() / 2);
    mesh.normal(triangle, transform, corners);
    if (west > east || Math.abs(corners[2]) < UPRIGHT) {
      return;
    }
    double contact = Math.max(tip(west), Math.max(tip(east), tip(Math.clamp(0, west, east))));
    double bottom = Math.min(heightOnSection(west), heightOnSection(east));
    (corners[2] > 0 ? ups : downs)
        .add(
            (float) contact,
            (float) bottom,
            candidates.face(candidate, triangle),
            FaceHits.NO_SOLID);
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
