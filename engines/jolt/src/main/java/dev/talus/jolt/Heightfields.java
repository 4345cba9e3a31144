package dev.talus.jolt;

import static com.github.stephengold.joltjni.HeightFieldShapeConstants.cMaxHeightValue16;
import static com.github.stephengold.joltjni.HeightFieldShapeConstants.cNoCollisionValue;
import static dev.talus.jolt.TileSurface.CELLS;
import static dev.talus.jolt.TileSurface.SAMPLES;

import com.github.stephengold.joltjni.HeightFieldShape;
import com.github.stephengold.joltjni.HeightFieldShapeSettings;
import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.PhysicsMaterialList;
import com.github.stephengold.joltjni.ShapeRefC;
import com.github.stephengold.joltjni.TempAllocatorMalloc;
import com.github.stephengold.joltjni.Vec3;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes Jolt's heightfields of those tiles that one can express.
 *
 * <p>Jolt treats a heightfield's border as a sharp edge, so a ball would hop at every seam. Each
 * tile therefore gets a ring of samples without collision. Jolt takes an edge beside those for a
 * right angle, and is told to ignore right angles there.
 */
final class Heightfields {
  /** A power of two. With any other side, Jolt's setHeights leaves parts that rays pass through. */
  private static final int SIDE = SAMPLES + 2;

  /** Jolt's default: the side of a square of samples that are quantised together. */
  private static final int BLOCK = 2;

  /** A block's range has 255 steps and a height is off by half of one. The rest is slack. */
  private static final double ERROR_PER_RANGE = 1 / 500.0;

  private static final float COS_RIGHT_ANGLE = 0;

  private final FloatBuffer samples = Jolt.newDirectFloatBuffer(SIDE * SIDE);
  private final float[] padded = new float[SIDE * SIDE];
  private final double tolerance;

  Heightfields(double tolerance) {
    this.tolerance = tolerance;
  }

  /** Null if a heightfield would have other triangles, or heights beyond the tolerance. */
  @Nullable ShapeRefC of(TileSurface tile) {
    if (!hasSameTriangles(tile)) {
      return null;
    }
    Arrays.fill(padded, cNoCollisionValue);
    for (int row = 0; row < SAMPLES; row++) {
      for (int column = 0; column < SAMPLES; column++) {
        float height = tile.height(column, row);
        padded[(row + 1) * SIDE + column + 1] = Float.isNaN(height) ? cNoCollisionValue : height;
      }
    }
    return error() <= tolerance ? build(tile.stepX, tile.stepZ) : null;
  }

  /** Jolt has each triangle of the main fold whose three corners have data. */
  private static boolean hasSameTriangles(TileSurface tile) {
    for (int row = 0; row < CELLS; row++) {
      for (int column = 0; column < CELLS; column++) {
        if (tile.isSolid(column, row)
            ? !tile.hasMainFold(column, row)
            : hasTriangle(tile, column, row)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean hasTriangle(TileSurface tile, int column, int row) {
    float diagonal = tile.height(column, row) + tile.height(column + 1, row + 1);
    return !Float.isNaN(diagonal + tile.height(column + 1, row))
        || !Float.isNaN(diagonal + tile.height(column, row + 1));
  }

  /** A block's range includes the next samples, and is rounded out to 16 bits of the tile's. */
  private double error() {
    float widest = 0;
    for (int row = 0; row < SIDE; row += BLOCK) {
      for (int column = 0; column < SIDE; column += BLOCK) {
        widest = Math.max(widest, range(column, row, BLOCK + 1));
      }
    }
    return (widest + 2.0 * range(0, 0, SIDE) / cMaxHeightValue16) * ERROR_PER_RANGE;
  }

  private float range(int firstColumn, int firstRow, int side) {
    float lowest = Float.POSITIVE_INFINITY;
    float highest = Float.NEGATIVE_INFINITY;
    for (int row = firstRow; row < Math.min(firstRow + side, SIDE); row++) {
      for (int column = firstColumn; column < Math.min(firstColumn + side, SIDE); column++) {
        float height = padded[row * SIDE + column];
        if (height != cNoCollisionValue) {
          lowest = Math.min(lowest, height);
          highest = Math.max(highest, height);
        }
      }
    }
    return highest - lowest;
  }

  private ShapeRefC build(float stepX, float stepZ) {
    samples.put(0, padded);
    HeightFieldShapeSettings settings;
    // The shorter constructors make a list too, and never free it.
    try (var noMaterials = new PhysicsMaterialList()) {
      Vec3 offset = new Vec3(-stepX, 0, -stepZ);
      Vec3 scale = new Vec3(stepX, 1, stepZ);
      settings = new HeightFieldShapeSettings(samples, offset, scale, SIDE, null, noMaterials);
    }
    settings.setActiveEdgeCosThresholdAngle(COS_RIGHT_ANGLE);
    ShapeRefC shape = Shapes.create(settings);
    // Setting the same heights again is the only way to give the inside Jolt's usual angle, without
    // which a ball could rest on a ridge. Each call starts at (0, 0), since Jolt would quantise the
    // block before its start a second time. So the near borders have to be done again after it.
    HeightFieldShape field = (HeightFieldShape) shape.getPtr();
    try (var scratch = new TempAllocatorMalloc()) {
      int inside = SIDE - 2 * BLOCK;
      field.setHeights(0, 0, inside, inside, samples, SIDE, scratch);
      field.setHeights(0, 0, BLOCK, SIDE, samples, SIDE, scratch, COS_RIGHT_ANGLE);
      field.setHeights(0, 0, SIDE, BLOCK, samples, SIDE, scratch, COS_RIGHT_ANGLE);
    }
    return shape;
  }
}
