package dev.talus.internal.index;

import static dev.talus.internal.index.FaceGrid.COVER_BITS;
import static dev.talus.internal.index.FaceGrid.SLACK;

import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.kernel.FacePack;
import java.util.Arrays;

/**
 * Divides a mesh's square until its leaves hold few faces, or dividing would only repeat large
 * ones.
 */
final class FaceGridBuilder {
  /** With both facings, about two packs each. */
  private static final int LEAF_FACES = 32;

  private static final int FACES_A_CHILD = 8;
  private static final int MAX_SIDE_BITS = 5;

  /** Leaves are at least 1 to 4 mm wide. */
  private static final int MIN_SHIFT = 6;

  /** How many leaves a face may be in, on average. This keeps memory in proportion to the faces. */
  private static final double REPEATS = 7;

  /** Even where large faces have used that up, a crowd of small ones may be divided. */
  private static final double LEAST_REPEATS = 1.5;

  private final ProjectedFaces faces;
  private final TriangleRaster raster = new TriangleRaster();

  /** West, south, east and north of each face, in units. */
  private final long[] bounds;

  private long[] nodes = new long[2];
  private int nodeWords = 2;
  private float[] packs;

  private int packFloats;

  private FaceGridBuilder(ProjectedFaces faces) {
    this.faces = faces;
    packs = new float[FacePack.FLOATS * (2 + faces.count / 4)];
    bounds = new long[4 * faces.count];
    for (int face = 0; face < faces.count; face++) {
      for (int axis = 0; axis < 2; axis++) {
        bounds[4 * face + axis] =
            FaceGrid.units(Triangles.least(faces.corners, Triangles.DOUBLES * face + axis) - SLACK);
        bounds[4 * face + 2 + axis] =
            FaceGrid.units(
                Triangles.greatest(faces.corners, Triangles.DOUBLES * face + axis) + SLACK);
      }
    }
  }

  static FaceGrid build(ProjectedFaces faces) {
    long side = FaceGrid.units(Math.max(faces.width, faces.depth));
    int shift = Math.max(MIN_SHIFT, Long.SIZE - Long.numberOfLeadingZeros(side));
    FaceGridBuilder builder = new FaceGridBuilder(faces);
    if (faces.count > 0) {
      builder.fill(0, new GridSquare(0, 0, shift), faces.lowestFirst(), REPEATS);
    }
    return new FaceGrid(
        faces.scale,
        faces.west,
        faces.south,
        faces.width,
        faces.depth,
        shift,
        Arrays.copyOf(builder.nodes, builder.nodeWords),
        Arrays.copyOf(builder.packs, builder.packFloats));
  }

  private void fill(int node, GridSquare square, int[] inside, double repeats) {
    int bits = sideBits(square, inside, repeats);
    if (bits == 0) {
      writeLeaf(node, square, inside);
      return;
    }
    IntList[] children = divide(square, inside, bits);
    int first = nodeWords;
    nodeWords += 2 * children.length;
    if (nodeWords > nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * nodeWords);
    }
    nodes[node] = FaceGrid.grid(first, bits);
    long entries = 0;
    for (IntList child : children) {
      entries += child == null ? 0 : child.size;
    }
    double left = Math.max(LEAST_REPEATS, repeats * inside.length / (double) entries);
    for (int child = 0; child < children.length; child++) {
      if (children[child] != null) {
        GridSquare part = square.part(child & ((1 << bits) - 1), child >> bits, bits);
        fill(first + 2 * child, part, children[child].toArray(), left);
      }
    }
  }

  /** Log2 of the side of the finest grid worth having; 0 for a leaf. */
  private int sideBits(GridSquare square, int[] inside, double repeats) {
    int bits = 0;
    while (inside.length > LEAF_FACES
        && bits < Math.min(MAX_SIDE_BITS, square.shift() - MIN_SHIFT)
        && FACES_A_CHILD << (2 * bits) < inside.length) {
      bits++;
    }
    while (bits > 0 && (double) boxedParts(square, inside, bits) > repeats * inside.length) {
      bits--;
    }
    return bits;
  }

  private long boxedParts(GridSquare square, int[] inside, int bits) {
    long parts = 0;
    for (int face : inside) {
      long columns =
          square.column(bounds[4 * face + 2], bits) - square.column(bounds[4 * face], bits) + 1L;
      parts +=
          columns
              * (square.row(bounds[4 * face + 3], bits)
                  - square.row(bounds[4 * face + 1], bits)
                  + 1);
    }
    return parts;
  }

  private IntList[] divide(GridSquare square, int[] inside, int bits) {
    IntList[] children = new IntList[1 << (2 * bits)];
    for (int face : inside) {
      int west = square.column(bounds[4 * face], bits);
      int east = square.column(bounds[4 * face + 2], bits);
      int south = square.row(bounds[4 * face + 1], bits);
      int north = square.row(bounds[4 * face + 3], bits);
      // A face in one row or one column fills its box.
      boolean slanted = west < east && south < north;
      if (slanted) {
        raster.aim(faces.corners, Triangles.DOUBLES * face, square, bits);
      }
      for (int row = south; row <= north; row++) {
        int last = slanted ? raster.last(row, east) : east;
        for (int column = slanted ? raster.first(row, west) : west; column <= last; column++) {
          int part = row << bits | column;
          if (children[part] == null) {
            children[part] = new IntList();
          }
          children[part].add(face);
        }
      }
    }
    return children;
  }

  /** Adds the bits of a leaf's parts that a face may touch. */
  private long cover(long covered, GridSquare square, int face) {
    int west = square.column(bounds[4 * face], COVER_BITS);
    int east = square.column(bounds[4 * face + 2], COVER_BITS);
    int south = square.row(bounds[4 * face + 1], COVER_BITS);
    int north = square.row(bounds[4 * face + 3], COVER_BITS);
    long box = 0;
    for (int row = south; row <= north; row++) {
      box |= run(row, west, east);
    }
    if ((box & ~covered) == 0) {
      return covered;
    }
    raster.aim(faces.corners, Triangles.DOUBLES * face, square, COVER_BITS);
    long touched = 0;
    for (int row = south; row <= north; row++) {
      touched |= run(row, raster.first(row, west), raster.last(row, east));
    }
    return covered | touched;
  }

  private static long run(int row, int first, int last) {
    return first > last ? 0 : ((2L << last) - (1L << first)) << (row << COVER_BITS);
  }

  private void writeLeaf(int node, GridSquare square, int[] inside) {
    int[] ups = Arrays.stream(inside).filter(face -> faces.up[face]).toArray();
    int[] downs = Arrays.stream(inside).filter(face -> !faces.up[face]).toArray();
    long leaf =
        FaceGrid.leaf(
            packFloats + 1,
            Math.ceilDiv(ups.length, FacePack.LANES),
            Math.ceilDiv(downs.length, FacePack.LANES));
    if (FaceGrid.end(leaf) > packs.length) {
      packs = Arrays.copyOf(packs, 2 * FaceGrid.end(leaf));
    }
    packs[packFloats] = faces.belowUndersides(inside);
    packFloats = FaceGrid.end(leaf);
    // A downward probe starts with the top pack of floors, and an upward one with the bottom pack
    // of undersides, so those are the full ones.
    writePacks(square, ups, FaceGrid.upStart(leaf), Math.floorMod(-ups.length, FacePack.LANES));
    writePacks(square, downs, FaceGrid.downStart(leaf), 0);
    nodes[node] = leaf;
    for (int face : inside) {
      nodes[node + 1] = cover(nodes[node + 1], square, face);
    }
  }

  /** Leaves some lanes of the first pack empty. */
  private void writePacks(GridSquare square, int[] some, int start, int skipped) {
    for (int n = 0; n < some.length + skipped; n += FacePack.LANES) {
      int pack = packOf(start, n);
      Arrays.fill(packs, pack + FacePack.U_0, pack + FacePack.V_X, -1);
    }
    float ceiling = Float.NEGATIVE_INFINITY;
    for (int n = 0; n < some.length; n++) {
      int pack = packOf(start, n + skipped);
      faces.pack(some[n], square, packs, pack + (n + skipped) % FacePack.LANES);
      if (n == 0 || (n + skipped) % FacePack.LANES == 0) {
        packs[pack + FacePack.CEILING] = ceiling;
      }
      ceiling = Math.max(ceiling, faces.above(some[n]));
    }
    float floor = Float.POSITIVE_INFINITY;
    for (int n = some.length - 1; n >= 0; n--) {
      floor = Math.min(floor, faces.below(some[n]));
      packs[packOf(start, n + skipped) + FacePack.FLOOR] = floor;
    }
  }

  private static int packOf(int start, int lane) {
    return start + lane / FacePack.LANES * FacePack.FLOATS;
  }
}
