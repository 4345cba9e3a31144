package dev.talus.internal.probe;

import static dev.talus.internal.kernel.FacePack.LANES;

import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/**
 * Where one vertical line crosses faces: by the kernels, and in doubles in the world's coordinates
 * where those are in doubt. So edges that placements share do not leak either.
 *
 * <p>The altitudes stay as the kernels wrote them, a step of lanes after a step with NaN for each
 * miss, since picking out the hits costs more than searching past the misses.
 */
final class Crossings {
  /** In place of a pack: the step is one face of a tilted placement, and this less its triangle. */
  private static final int TILTED = -1;

  int size;
  float[] altitude = new float[32 * LANES];

  /** No solid that the line crosses starts below this altitude. */
  float lowestUnderside;

  /** No face that was left out for being too high reaches below this altitude. */
  float lowestLeftOut;

  private final Candidates candidates;
  private final TiltedFaces tilted = new TiltedFaces();
  private final Transform transform = new Transform();
  private final double[] corners = new double[Triangles.DOUBLES];
  private FaceKernels kernels = Dispatch.forBatch().faces();

  /** At the start of each step, its candidate and then where its pack starts. */
  private int[] steps = new int[altitude.length];

  private double x;
  private double y;

  Crossings(Candidates candidates) {
    this.candidates = candidates;
  }

  void use(FaceKernels faceKernels) {
    kernels = faceKernels;
    tilted.prepare();
  }

  /** Lets go of the town, which a pool must not keep alive. */
  void forget() {
    tilted.forget();
  }

  void start(double atX, double atY) {
    x = atX;
    y = atY;
    size = 0;
    lowestUnderside = Float.POSITIVE_INFINITY;
    lowestLeftOut = Float.POSITIVE_INFINITY;
  }

  /**
   * The highest crossing with an up-facing face between two altitudes, or -1. It looks from the top
   * down, and no further than it must.
   */
  int highestFloor(TownIndex town, int first, float low, float high) {
    int best = -1;
    for (int n = first; n != Candidates.NONE; n = candidates.next[n]) {
      long leaf = candidates.leaf[n];
      if (leaf == Candidates.TILTED) {
        addTilted(town, n, 1);
        best = kernels.highest(altitude, altitude, size, low, high);
        continue;
      }
      TableIndex table = town.table(candidates.table[n]);
      FaceGrid grid = table.grid(candidates.item[n]);
      for (int pack = FaceGrid.downStart(leaf) - FacePack.FLOATS;
          pack >= FaceGrid.upStart(leaf);
          pack -= FacePack.FLOATS) {
        if (candidates.altitude(n, grid.packs[pack + FacePack.FLOOR]) < high) {
          addPack(table, grid, n, pack);
          best = kernels.highest(altitude, altitude, size, low, high);
        }
        if (candidates.altitude(n, grid.packs[pack + FacePack.CEILING])
            < (best < 0 ? low : altitude[best])) {
          break;
        }
      }
    }
    return best;
  }

  /**
   * Adds the faces that look up (1) or down (-1), but perhaps not those wholly above an altitude.
   */
  void add(TownIndex town, int first, int facing, float top) {
    for (int n = first; n != Candidates.NONE; n = candidates.next[n]) {
      long leaf = candidates.leaf[n];
      if (leaf == Candidates.TILTED) {
        addTilted(town, n, facing);
      } else if (leaf != 0) {
        TableIndex table = town.table(candidates.table[n]);
        FaceGrid grid = table.grid(candidates.item[n]);
        int end = facing > 0 ? FaceGrid.downStart(leaf) : FaceGrid.end(leaf);
        for (int pack = facing > 0 ? FaceGrid.upStart(leaf) : FaceGrid.downStart(leaf);
            pack < end;
            pack += FacePack.FLOATS) {
          float floor = candidates.altitude(n, grid.packs[pack + FacePack.FLOOR]);
          if (floor > top) {
            lowestLeftOut = floor < lowestLeftOut ? floor : lowestLeftOut;
            break;
          }
          addPack(table, grid, n, pack);
        }
        noteUnderside(candidates.altitude(n, grid.lowestUnderside(leaf)));
      }
    }
  }

  private void noteUnderside(float underside) {
    lowestUnderside = underside < lowestUnderside ? underside : lowestUnderside;
  }

  private void addPack(TableIndex table, FaceGrid grid, int n, int pack) {
    int step = addStep(n, pack);
    int doubtful =
        kernels.cross(
            grid.packs,
            pack,
            candidates.dx[n],
            candidates.dy[n],
            candidates.stretch[n],
            candidates.lift[n],
            altitude,
            step);
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      int lane = Integer.numberOfTrailingZeros(doubtful);
      altitude[step + lane] = exactly(table, grid, n, pack, lane);
    }
  }

  private int addStep(int candidate, int pack) {
    if (size == altitude.length) {
      altitude = Arrays.copyOf(altitude, 2 * size);
      steps = Arrays.copyOf(steps, 2 * size);
    }
    steps[size] = candidate;
    steps[size + 1] = pack;
    size += LANES;
    return size - LANES;
  }

  private float exactly(TableIndex table, FaceGrid grid, int n, int pack, int lane) {
    int item = candidates.item[n];
    table
        .part(item)
        .mesh
        .sortedCorners(grid.triangle(pack, lane), table.transform(item, transform), corners, 0);
    double exact = LineTriangle.crossOnce(corners, x, y);
    // Rounded as the kernels' heights are, so that a level floor has no seam along an edge.
    return Float.isNaN(grid.packs[pack + FacePack.Z_0 + lane])
        ? (float) exact
        : candidates.altitude(n, (float) (transform.meshZ(x, y, exact) * grid.scale));
  }

  private void addTilted(TownIndex town, int n, int facing) {
    TableIndex table = town.table(candidates.table[n]);
    TriangleMesh mesh = table.part(candidates.item[n]).mesh;
    tilted.start(table, candidates.item[n], transform, x, y, 0);
    for (int triangle = tilted.next(); triangle != BvhTraversal.DONE; triangle = tilted.next()) {
      mesh.normal(triangle, transform, corners);
      if (Triangles.facing(corners, 0) == facing) {
        mesh.sortedCorners(triangle, transform, corners, 0);
        float crossing = (float) LineTriangle.crossOnce(corners, x, y);
        int step = addStep(n, TILTED - triangle);
        Arrays.fill(altitude, step, size, Float.NaN);
        altitude[step] = crossing;
        noteUnderside(facing < 0 ? crossing : Float.POSITIVE_INFINITY);
      }
    }
  }

  private int candidate(int crossing) {
    return steps[crossing & -LANES];
  }

  private int triangle(TownIndex town, int crossing) {
    int n = candidate(crossing);
    int pack = steps[(crossing & -LANES) + 1];
    return pack <= TILTED
        ? TILTED - pack
        : town.table(candidates.table[n]).grid(candidates.item[n]).triangle(pack, crossing % LANES);
  }

  long face(TownIndex town, int crossing) {
    return candidates.face(candidate(crossing), triangle(town, crossing));
  }

  /** Makes hits of the crossings {@code from} up to {@code to}. */
  void list(TownIndex town, int from, int to, FaceHits hits) {
    hits.size = 0;
    for (int crossing = from; crossing < to; crossing++) {
      if (!Float.isNaN(altitude[crossing])) {
        int n = candidate(crossing);
        int triangle = triangle(town, crossing);
        MeshPart part = town.table(candidates.table[n]).part(candidates.item[n]);
        int shell =
            candidates.leaf[n] == Candidates.TILTED
                ? part.shell(triangle)
                : part.uprightShell(triangle);
        hits.add(
            altitude[crossing],
            altitude[crossing],
            candidates.face(n, triangle),
            candidates.shell(town, n, shell));
      }
    }
  }
}
