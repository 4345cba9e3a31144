package dev.talus.jolt;

import static dev.talus.jolt.TileSurface.CELLS;
import static dev.talus.jolt.TileSurface.SAMPLES;

import com.github.stephengold.joltjni.ShapeRefC;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A tile as a mesh, which can have any hole and fold.
 *
 * <p>Jolt treats an edge that only one triangle has as sharp, so a ball would hop at every seam.
 * Each edge of the tile's border therefore gets a tiny flap that slopes down and outwards. The flap
 * faces down, so that nothing above collides with it and Jolt takes the edge for a concave one.
 */
final class TileMesh {
  /** As a share of a cell. */
  private static final float FLAP_WIDTH = 1e-3f;

  private static final int MAX_FLAPS = 4 * CELLS;

  private final float[] vertices = new float[3 * (SAMPLES * SAMPLES + MAX_FLAPS)];
  private final int[] triangles = new int[3 * (2 * CELLS * CELLS + MAX_FLAPS)];
  private final float flapDrop;
  private int vertexCount = SAMPLES * SAMPLES;
  private int end;

  private TileMesh(TileSurface tile) {
    flapDrop = FLAP_WIDTH / 2 * Math.max(tile.stepX, tile.stepZ);
    for (int row = 0; row < SAMPLES; row++) {
      for (int column = 0; column < SAMPLES; column++) {
        int at = 3 * (row * SAMPLES + column);
        float height = tile.height(column, row);
        vertices[at] = column * tile.stepX;
        vertices[at + 1] = Float.isNaN(height) ? 0 : height;
        vertices[at + 2] = row * tile.stepZ;
      }
    }
    for (int row = 0; row < CELLS; row++) {
      for (int column = 0; column < CELLS; column++) {
        if (tile.isSolid(column, row)) {
          addCell(row * SAMPLES + column, tile.hasMainFold(column, row));
        }
      }
    }
  }

  static @Nullable ShapeRefC of(TileSurface tile) {
    TileMesh mesh = new TileMesh(tile);
    return Shapes.mesh(mesh.vertices, Arrays.copyOf(mesh.triangles, mesh.end));
  }

  private void addCell(int first, boolean mainFold) {
    int next = first + SAMPLES;
    if (mainFold) {
      addGround(first, next, next + 1);
      addGround(first, next + 1, first + 1);
    } else {
      addGround(first, next, first + 1);
      addGround(first + 1, next, next + 1);
    }
  }

  /** Jolt judges an edge from the first triangle that has it, so the flaps come after. */
  private void addGround(int a, int b, int c) {
    add(a, b, c);
    addFlapIfOnBorder(a, b, c);
    addFlapIfOnBorder(b, c, a);
    addFlapIfOnBorder(c, a, b);
  }

  private void addFlapIfOnBorder(int from, int to, int opposite) {
    if (!onOneSide(from % SAMPLES, to % SAMPLES) && !onOneSide(from / SAMPLES, to / SAMPLES)) {
      return;
    }
    int tip = vertexCount++;
    for (int axis = 0; axis < 3; axis++) {
      float middle = (vertices[3 * from + axis] + vertices[3 * to + axis]) / 2;
      vertices[3 * tip + axis] = middle + FLAP_WIDTH * (middle - vertices[3 * opposite + axis]);
    }
    vertices[3 * tip + 1] -= flapDrop;
    add(from, to, tip);
  }

  private static boolean onOneSide(int index, int other) {
    return index == other && (index == 0 || index == CELLS);
  }

  private void add(int a, int b, int c) {
    triangles[end++] = a;
    triangles[end++] = b;
    triangles[end++] = c;
  }
}
