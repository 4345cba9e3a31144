package dev.talus.internal.kernel;

import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.page.MappedPages;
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

  static void corners(MappedPages pages, PointBlock block, int count) {
    PageDirectory directory = pages.directory();
    if (directory.hasOneLeaf()) {
      fromOneLeaf(pages.bytes(), directory.leaf(0).starts(), block, count);
    } else {
      fromManyLeaves(pages.bytes(), directory, block, count);
    }
    if (!directory.isPlain()) {
      checkPagesAndHoles(pages, block, count);
    }
  }

  /** The hottest loop of all: every instruction taken out of it shows. */
  private static void fromOneLeaf(MemorySegment bytes, long[] starts, PointBlock block, int count) {
    for (int k = 0; k < count; k++) {
      load(bytes, starts[block.page[k]], block, k);
    }
  }

  private static void fromManyLeaves(
      MemorySegment bytes, PageDirectory directory, PointBlock block, int count) {
    for (int k = 0; k < count; k++) {
      load(bytes, directory.start(block.page[k]), block, k);
    }
  }

  private static void load(MemorySegment bytes, long start, PointBlock block, int k) {
    long corner = start + block.offset[k];
    block.lower[k] = bytes.get(LONG, corner);
    block.upper[k] = bytes.get(LONG, corner + ROW_BYTES);
  }

  private static void checkPagesAndHoles(MappedPages pages, PointBlock block, int count) {
    int suspects = listSuspects(pages.directory(), block, count);
    for (int n = 0; n < suspects; n++) {
      int k = block.suspects[n];
      if (pages.isHole(block.page[k], column(block.offset[k]), row(block.offset[k]))) {
        block.fractionX[k] = Float.NaN;
      }
    }
  }

  /** Lists the points whose page is not plain, without a branch that they would mispredict. */
  private static int listSuspects(PageDirectory directory, PointBlock block, int count) {
    int found = 0;
    for (int k = 0; k < count; k++) {
      block.suspects[found] = k;
      found += directory.leaf(block.page[k]).isPlain(PageDirectory.index(block.page[k])) ? 0 : 1;
    }
    return found;
  }

  /** Follows the heights, which say where there is ground. */
  static void materials(MappedPages pages, PointBlock block, int count, int[] out, int from) {
    for (int k = 0; k < count; k++) {
      out[from + k] =
          Float.isNaN(block.heights[k])
              ? ScalarPoint.NO_MATERIAL
              : pages.material(block.page[k], column(block.offset[k]), row(block.offset[k]));
    }
  }

  private static int row(int offset) {
    return offset / ROW_BYTES;
  }

  private static int column(int offset) {
    return offset % ROW_BYTES / Float.BYTES;
  }
}
