package dev.talus.internal.detail;

import dev.talus.internal.page.PageDirectory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some pages of a revision that are kept in this process's memory. */
public final class Residency {
  public static final Residency NONE = new Residency(List.of());

  /** One for each mapping. */
  private final List<HeldPages> parts;

  private Residency(List<HeldPages> parts) {
    this.parts = parts;
  }

  /** Reads in those of some pages that this does not hold, and releases the rest of its own. */
  public Residency replaceWith(List<MemorySegment> mappings, PageDirectory directory, int[] pages) {
    List<HeldPages> next = new ArrayList<>();
    try {
      for (int n = 0; n < mappings.size(); n++) {
        HeldPages before = n < parts.size() ? parts.get(n) : HeldPages.NONE;
        next.add(before.holdNext(mappings.get(n), offsetsIn(n, directory, pages)));
      }
    } catch (RuntimeException e) {
      next.forEach(HeldPages::release);
      throw e;
    }
    release();
    return new Residency(next);
  }

  private static long[] offsetsIn(int mapping, PageDirectory directory, int[] pages) {
    return Arrays.stream(pages)
        .filter(page -> directory.mapping(page) == mapping)
        .mapToLong(directory::offsetInMapping)
        .toArray();
  }

  /** To be called once. */
  public void release() {
    parts.forEach(HeldPages::release);
  }
}
