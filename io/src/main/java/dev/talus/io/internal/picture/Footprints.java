package dev.talus.io.internal.picture;

import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.awt.geom.Line2D;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The town from straight above. It is drawn from its triangles and not by probes, which see neither
 * walls nor what is smaller than a pixel.
 */
final class Footprints {
  private static final byte EMPTY = 0;
  private static final byte WALL = 1;

  /** Greater tones are roofs, and give their light in these steps. */
  private static final double TONES_TO_A_LIGHT = 80;

  /** In pixels: how far from a wall it is drawn. */
  private static final double REACH = 0.71;

  /** In metres: a road that is laid on the ground is still drawn. */
  private static final double LEAST_BURIED = 0.05;

  private final Snapshot snapshot;
  private final View view;
  private final byte[] tones;
  private final float[] tops;
  private boolean any;

  Footprints(Snapshot snapshot, View view) {
    Collection<Placement> placements = snapshot.placements().values();
    this.snapshot = snapshot;
    this.view = view;
    int pixels = placements.isEmpty() ? 0 : view.columns() * view.rows();
    tones = new byte[pixels];
    tops = new float[pixels];
    placements.stream().collect(Collectors.groupingBy(Placement::mesh)).forEach(this::draw);
  }

  boolean isEmpty() {
    return !any;
  }

  boolean covers(int column, int row) {
    return any && tones[row * view.columns() + column] != EMPTY;
  }

  /** The altitude of the town in a pixel that it covers. */
  float top(int column, int row) {
    return tops[row * view.columns() + column];
  }

  int colour(int column, int row) {
    byte tone = tones[row * view.columns() + column];
    return tone == WALL ? Colours.WALL : Colours.lit(Colours.TOWN, tone / TONES_TO_A_LIGHT);
  }

  /** Whether a pixel that the town covers is next to one that it does not. */
  boolean isEdge(int column, int row) {
    return (column > 0 && !covers(column - 1, row))
        || (row > 0 && !covers(column, row - 1))
        || (column + 1 < view.columns() && !covers(column + 1, row))
        || (row + 1 < view.rows() && !covers(column, row + 1));
  }

  /** A vertex in pixels from the top left, and its altitude. */
  private record Corner(double x, double y, double z) {
    /** Twice the signed area of the triangle that this makes with another corner and a point. */
    double cross(Corner next, double atX, double atY) {
      return (next.x - x) * (atY - y) - (next.y - y) * (atX - x);
    }

    /** Adds the x of both ends of an edge's part that is within reach of a level, if it has one. */
    void addEdgeNear(Corner next, double level, DoubleSummaryStatistics xs) {
      double from = Math.max(level - REACH, Math.min(y, next.y));
      double to = Math.min(level + REACH, Math.max(y, next.y));
      if (from <= to) {
        xs.accept(y == next.y ? x : x + (next.x - x) * (from - y) / (next.y - y));
        xs.accept(y == next.y ? next.x : x + (next.x - x) * (to - y) / (next.y - y));
      }
    }

    boolean edgeIsNear(Corner next, double atX, double atY) {
      return Line2D.ptSegDist(x, y, next.x, next.y, atX, atY) < REACH;
    }
  }

  private void draw(Mesh mesh, List<Placement> placements) {
    double[] vertices = mesh.vertices();
    int[] triangles = mesh.triangles();
    Corner[] corners = new Corner[vertices.length / 3];
    for (Placement placement : placements) {
      double[] m = placement.matrix();
      for (int n = 0; n < corners.length; n++) {
        double x = vertices[3 * n];
        double y = vertices[3 * n + 1];
        double z = vertices[3 * n + 2];
        corners[n] =
            new Corner(
                view.column(m[0] * x + m[4] * y + m[8] * z + m[12]),
                view.row(m[1] * x + m[5] * y + m[9] * z + m[13]),
                m[2] * x + m[6] * y + m[10] * z + m[14]);
      }
      for (int t = 0; t < triangles.length; t += 3) {
        draw(corners[triangles[t]], corners[triangles[t + 1]], corners[triangles[t + 2]]);
      }
    }
  }

  private void draw(Corner a, Corner b, Corner c) {
    int top = (int) Math.max(0, Math.min(a.y, Math.min(b.y, c.y)) - 1);
    int bottom = (int) Math.min(view.rows(), Math.max(a.y, Math.max(b.y, c.y)) + 2);
    double area = a.cross(b, c.x, c.y);
    // Upright and tiny faces could fall between the pixels' centres.
    boolean thin = Math.abs(area) < 1;
    byte tone = area == 0 ? WALL : tone(a, b, c, area);
    for (int row = top; row < bottom; row++) {
      double y = row + 0.5;
      // The bounding box of a long diagonal face would be nearly all waste.
      DoubleSummaryStatistics across = new DoubleSummaryStatistics();
      a.addEdgeNear(b, y, across);
      b.addEdgeNear(c, y, across);
      c.addEdgeNear(a, y, across);
      int right = (int) Math.min(view.columns(), across.getMax() + 2);
      for (int column = (int) Math.max(0, across.getMin() - 1); column < right; column++) {
        double x = column + 0.5;
        double shareA = b.cross(c, x, y) / area;
        double shareB = c.cross(a, x, y) / area;
        double shareC = a.cross(b, x, y) / area;
        int at = row * view.columns() + column;
        if (Math.abs(area) > 1e-6 && shareA >= 0 && shareB >= 0 && shareC >= 0) {
          put(at, tone, shareA * a.z + shareB * b.z + shareC * c.z);
        } else if (thin
            && (a.edgeIsNear(b, x, y) || b.edgeIsNear(c, x, y) || c.edgeIsNear(a, x, y))) {
          put(at, WALL, Math.max(a.z, Math.max(b.z, c.z)));
        }
      }
    }
  }

  private byte tone(Corner a, Corner b, Corner c, double area) {
    double perColumn = ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) / area;
    double perRow = ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) / area;
    double light = Sun.light(perColumn / view.pixelWidth(), -perRow / view.pixelDepth(), 1);
    return (byte) Math.clamp(Math.round(light * TONES_TO_A_LIGHT), WALL + 1, Byte.MAX_VALUE);
  }

  private boolean isBuried(int at, double z) {
    return snapshot.height(view.x(at % view.columns()), view.y(at / view.columns()))
        > z + LEAST_BURIED;
  }

  /**
   * The ground hides what is under it, roofs hide walls, and otherwise the higher hides the lower.
   */
  private void put(int at, byte tone, double z) {
    boolean alike = (tone == WALL) == (tones[at] == WALL);
    if ((tones[at] == EMPTY || (alike ? z > tops[at] : tone != WALL)) && !isBuried(at, z)) {
      tones[at] = tone;
      tops[at] = (float) z;
      any = true;
    }
  }
}
