package dev.talus.internal.detail;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.SAMPLES;

import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Joins the samples that a {@link Refiner} keeps into triangles that share their vertices. */
public final class Mesher {
  private static final int UNNUMBERED = -1;

  /** Exceeds any index, and unlike a shift it spreads the hashes of the keys of samples. */
  private static final long KEY_ROW = 2_654_435_761L;

  private final Splits splits;
  private final boolean mirrored;
  private final double[] vertices;
  private final int[] triangles;
  private final int[] materials;

  /** The vertex number of each sample of the page in hand. */
  private final int[] numbers = new int[SAMPLES * SAMPLES];

  /** Those of the samples on page borders, which the next pages need too. */
  private final Map<Long, Integer> borderNumbers = new HashMap<>();

  private int bottomRow;
  private int vertexCount;
  private int triangleCount;

  private Mesher(Region region) {
    splits = Refiner.refine(region);
    mirrored = region.isMirrored();
    vertices = new double[3 * splits.count()];
    materials = new int[2 * splits.count()];
    triangles = new int[3 * materials.length];
  }

  public static TriangleMesh mesh(Region region) {
    if (region.x().count() <= 0 || region.y().count() <= 0) {
      return TriangleMesh.of(new double[0], new int[0], new int[0]);
    }
    Mesher mesher = new Mesher(region);
    region.forEachTile(mesher::addTile);
    return TriangleMesh.owning(
        Arrays.copyOf(mesher.vertices, 3 * mesher.vertexCount),
        Arrays.copyOf(mesher.triangles, 3 * mesher.triangleCount),
        Arrays.copyOf(mesher.materials, mesher.triangleCount));
  }

  private void addTile(PageTile tile) {
    if (tile.bottom != bottomRow) {
      bottomRow = tile.bottom;
      borderNumbers.keySet().removeIf(key -> key < bottomRow * KEY_ROW);
    }
    Arrays.fill(numbers, UNNUMBERED);
    divide(tile, CELLS, CELLS, 0, 0, CELLS, 0);
    divide(tile, 0, 0, CELLS, CELLS, 0, CELLS);
  }

  /** The corners a, b and c go anticlockwise by index, and c has the right angle. */
  private void divide(PageTile tile, int ai, int aj, int bi, int bj, int ci, int cj) {
    boolean halfACell = Math.abs(ai - ci) + Math.abs(aj - cj) == 1;
    int mi = (ai + bi) / 2;
    int mj = (aj + bj) / 2;
    if (!halfACell && splits.has(tile.left + mi, tile.bottom + mj)) {
      divide(tile, ci, cj, ai, aj, mi, mj);
      divide(tile, bi, bj, ci, cj, mi, mj);
      return;
    }
    int cover = tile.cover((ai + bi + ci) / 3, (aj + bj + cj) / 3);
    if (cover == PageTile.NOTHING) {
      return;
    }
    int di = ai + bi - ci;
    int dj = aj + bj - cj;
    // The cell's other half does the same, and the two together turn the diagonal.
    boolean turn =
        halfACell
            && tile.hasMainFold(mi + mj) != (bi - ai == bj - aj)
            && splits.has(tile.left + di, tile.bottom + dj);
    int at = 3 * triangleCount;
    triangles[at] = vertex(tile, ai, aj);
    triangles[at + (mirrored ? 2 : 1)] = turn ? vertex(tile, di, dj) : vertex(tile, bi, bj);
    triangles[at + (mirrored ? 1 : 2)] = vertex(tile, ci, cj);
    materials[triangleCount++] = cover;
  }

  private int vertex(PageTile tile, int i, int j) {
    int at = j * SAMPLES + i;
    if (numbers[at] == UNNUMBERED) {
      numbers[at] = (i & MASK) == 0 || (j & MASK) == 0 ? shared(tile, i, j) : create(tile, i, j);
    }
    return numbers[at];
  }

  private int shared(PageTile tile, int i, int j) {
    long key = (tile.bottom + j) * KEY_ROW + tile.left + i;
    return borderNumbers.computeIfAbsent(key, _ -> create(tile, i, j));
  }

  private int create(PageTile tile, int i, int j) {
    vertices[3 * vertexCount] = tile.x(i);
    vertices[3 * vertexCount + 1] = tile.y(j);
    vertices[3 * vertexCount + 2] = tile.height(i, j);
    return vertexCount++;
  }
}
