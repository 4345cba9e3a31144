package dev.talus.internal.kernel;

import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.page.PageDirectory;
import java.lang.foreign.MemorySegment;

/**
 * Stage 2: loads the four corners of each cell, straight from the mapping.
 *
 * <p>It is scalar because the Vector API cannot gather from a segment, and because a vector load
 * that faults ends the JVM where a scalar one throws. The loads do not depend on each other, so
 * their cache misses overlap.
 */
final class GatherStage {
  private GatherStage() {}

  static void corners(Surface surface, Block block, int count) {
    long[][] leaves = surface.directory().leaves();
    long entries =
        leaves.length == 1
            ? fromOneLeaf(surface.pages(), leaves[0], block, count)
            : fromManyLeaves(surface.pages(), surface.directory(), block, count);
    if ((entries & PageDirectory.FLAGS) != 0) {
      checkPagesAndHoles(surface, block, count);
    }
  }

  /** Returns the directory entries, or-ed together. */
  private static long fromOneLeaf(MemorySegment pages, long[] leaf, Block block, int count) {
    long entries = 0;
    for (int k = 0; k < count; k++) {
      long entry = leaf[block.page[k]];
      entries |= entry;
      load(pages, entry, block, k);
    }
    return entries;
  }

  private static long fromManyLeaves(
      MemorySegment pages, PageDirectory directory, Block block, int count) {
    long entries = 0;
    for (int k = 0; k < count; k++) {
      long entry = directory.entry(block.page[k]);
      entries |= entry;
      load(pages, entry, block, k);
    }
    return entries;
  }

  private static void load(MemorySegment pages, long entry, Block block, int k) {
    long corner = PageDirectory.start(entry) + block.offset[k];
    block.lower[k] = pages.get(LONG, corner);
    block.upper[k] = pages.get(LONG, corner + ROW_BYTES);
  }

  private static void checkPagesAndHoles(Surface surface, Block block, int count) {
    for (int k = 0; k < count; k++) {
      if (surface.isHole(block.page[k], column(block.offset[k]), row(block.offset[k]))) {
        block.fractionX[k] = Float.NaN;
      }
    }
  }

  /** Follows the heights, which say where there is ground. */
  static void materials(Surface surface, Block block, int count, int[] out, int from) {
    for (int k = 0; k < count; k++) {
      out[from + k] =
          Float.isNaN(block.heights[k])
              ? Point.NO_MATERIAL
              : surface.material(block.page[k], column(block.offset[k]), row(block.offset[k]));
    }
  }

  private static int row(int offset) {
    return offset / ROW_BYTES;
  }

  private static int column(int offset) {
    return offset % ROW_BYTES / Float.BYTES;
  }
}
