package dev.talus.internal.detail;

import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/**
 * Makes the two triangles of each of a few cells, where a {@link Mesher} would read whole pages.
 */
final class CellMesher {
  static final int MOST_CELLS = 1 << 16;

  private final Span columns;
  private final Span rows;
  private final boolean mirrored;

  /** One for each sample, row by row. Those that no triangle uses stay at zero. */
  private final double[] vertices;

  private final int[] triangles;
  private final int[] materials;
  private int count;

  private CellMesher(Region region) {
    columns = region.x();
    rows = region.y();
    mirrored = region.isMirrored();
    vertices = new double[3 * (columns.count() + 1) * (rows.count() + 1)];
    materials = new int[2 * columns.count() * rows.count()];
    triangles = new int[3 * materials.length];
  }

  static TriangleMesh mesh(Region region) {
    CellMesher mesher = new CellMesher(region);
    region.forEachTile(mesher::add);
    return TriangleMesh.owning(
        mesher.vertices,
        Arrays.copyOf(mesher.triangles, 3 * mesher.count),
        Arrays.copyOf(mesher.materials, mesher.count));
  }

  private void add(PageTile tile) {
    for (int j = tile.rows.from(); j < tile.rows.to(); j++) {
      for (int i = tile.columns.from(); i < tile.columns.to(); i++) {
        int cover = tile.cover(i, j);
        if (cover != PageTile.NOTHING) {
          int first = vertex(tile, i, j);
          int right = vertex(tile, i + 1, j);
          int above = vertex(tile, i, j + 1);
          int opposite = vertex(tile, i + 1, j + 1);
          boolean main = tile.hasMainFold(i + j);
          add(first, right, main ? opposite : above, cover);
          add(opposite, above, main ? first : right, cover);
        }
      }
    }
  }

  private void add(int a, int b, int c, int material) {
    triangles[3 * count] = a;
    triangles[3 * count + 1] = mirrored ? c : b;
    triangles[3 * count + 2] = mirrored ? b : c;
    materials[count++] = material;
  }

  private int vertex(PageTile tile, int i, int j) {
    int number =
        (tile.bottom + j - rows.from()) * (columns.count() + 1) + tile.left + i - columns.from();
    vertices[3 * number] = tile.x(i);
    vertices[3 * number + 1] = tile.y(j);
    vertices[3 * number + 2] = tile.height(i, j);
    return number;
  }
}
