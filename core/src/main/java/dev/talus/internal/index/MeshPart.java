package dev.talus.internal.index;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.kernel.BoxQuery;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.TriangleMesh;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some neighbouring triangles of a mesh, with a BVH for rays and face grids for probes. Each is
 * read or built when a query first needs it, so a query pays only for the parts that it reaches.
 */
public final class MeshPart {
  /** The {@link #shell} of a face that can bound no solid. */
  public static final int SHEET = -1;

  static final int SECTIONS = 3;
  static final int GEOMETRY = 0;
  private static final int BVH = 1;
  private static final int GRID = 2;

  private static final double PAIR_GROWTH = 1.4;

  public final TriangleMesh mesh;

  /** Each triangle's number in the whole mesh; none if this is the whole. */
  private final int[] numbers;

  /** For each triangle, as {@link Shells#ofTriangles}. */
  private final int[] shells;

  private final MeshSource source;
  private final int firstSection;

  /** Threads may race to read this, and see either nothing or a whole immutable object. */
  private @Nullable Bvh bvh;

  private FaceGrid[] grids = {};

  MeshPart(MeshSource source, int number, TriangleMesh mesh, int[] numbers, int[] shells) {
    this.source = source;
    this.mesh = mesh;
    this.numbers = numbers;
    this.shells = shells;
    firstSection = SECTIONS * number;
  }

  static MeshPart decode(MeshSource source, int number, byte[] geometry) {
    ByteBuffer in = Sections.wrap(geometry);
    return new MeshPart(
        source, number, TriangleMesh.read(in, null), Sections.ints(in), Sections.ints(in));
  }

  /**
   * One of its sections, with the face grid for placements of some scale. It keeps nothing that it
   * builds.
   */
  byte[] encode(int section, double scale) {
    if (section != GEOMETRY) {
      return section == BVH ? buildBvh().encode() : buildGrid(FaceGrid.scaleFor(scale)).encode();
    }
    byte[] triangles = mesh.encode();
    ByteBuffer out =
        Sections.allocate(triangles.length + Sections.bytes(numbers) + Sections.bytes(shells));
    return Sections.put(Sections.put(out.put(triangles), numbers), shells).array();
  }

  public int numberInMesh(int triangle) {
    return numbers.length == 0 ? triangle : numbers[triangle];
  }

  /** A number that a triangle shares with all of its shell, in any part of the mesh. */
  public int shell(int triangle) {
    return shells[triangle] >> 1;
  }

  /**
   * As {@link #shell}, for an upright placement: {@link #SHEET} unless the shell faces both up and
   * down.
   */
  public int uprightShell(int triangle) {
    return (shells[triangle] & 1) == 0 ? SHEET : shell(triangle);
  }

  /**
   * The BVH over the triangles, in the mesh's own coordinates, for {@link
   * BvhTraversal#nextTriangle}.
   */
  public Bvh bvh() {
    Bvh known = bvh;
    return known != null ? known : loadBvh();
  }

  /** Brings the heads of its arrays into the cache, and returns a number that depends on them. */
  int touch() {
    Bvh known = bvh;
    return known == null
        ? 0
        : known.nodes.length + mesh.triangles().length + mesh.vertices().length;
  }

  /** Likewise the root of its BVH. */
  int touchRoot() {
    Bvh known = bvh;
    int sum = 0;
    for (int row = 0; known != null && row < Bvh.NODE_FLOATS; row += BoxQuery.WIDTH) {
      sum += Float.floatToRawIntBits(known.nodes[row + BoxQuery.WIDTH - 1]);
    }
    return sum;
  }

  private synchronized Bvh loadBvh() {
    if (bvh == null) {
      byte[] stored = source.indexSection(firstSection + BVH);
      bvh = stored != null ? Bvh.decode(stored) : buildBvh();
    }
    return bvh;
  }

  /** The two halves of a quad have nearly the same box, so they share one. */
  private Bvh buildBvh() {
    IntList leaves = new IntList();
    BoxBuilder box = new BoxBuilder();
    for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
      boolean pair = triangle + 1 < mesh.triangleCount() && sharesBox(triangle, box);
      leaves.add(2 * triangle + (pair ? 1 : 0));
      triangle += pair ? 1 : 0;
    }
    int[] items = leaves.toArray();
    return BvhBuilder.build(
        new ItemBoxes(
            items.length,
            (n, around) -> {
              mesh.enclose(items[n] / 2, around);
              mesh.enclose((items[n] + 1) / 2, around);
            }),
        items);
  }

  /** Whether the box of a triangle and the next is hardly larger than each one's own. */
  private boolean sharesBox(int triangle, BoxBuilder box) {
    mesh.enclose(triangle + 1, box.clear());
    double second = box.area();
    mesh.enclose(triangle, box);
    double both = box.area();
    mesh.enclose(triangle, box.clear());
    return both <= PAIR_GROWTH * (box.area() + second) / 2;
  }

  /** The face grid for upright placements of about some scale. */
  synchronized FaceGrid grid(double placedScale) {
    double scale = FaceGrid.scaleFor(placedScale);
    for (FaceGrid grid : grids) {
      if (grid.scale == scale) {
        return grid;
      }
    }
    byte[] bytes = source.indexSection(firstSection + GRID);
    FaceGrid stored = bytes == null ? null : FaceGrid.decode(bytes);
    FaceGrid grid = stored != null && stored.scale == scale ? stored : buildGrid(scale);
    grids = Arrays.copyOf(grids, grids.length + 1);
    grids[grids.length - 1] = grid;
    return grid;
  }

  private FaceGrid buildGrid(double scale) {
    return FaceGridBuilder.build(new ProjectedFaces(this, scale));
  }
}
