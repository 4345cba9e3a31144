package dev.talus.internal.detail;

import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** Some pages of a mapping that are kept in this process's memory. Pages go by where they start. */
final class HeldPages {
  static final HeldPages NONE = new HeldPages(MemorySegment.NULL, new long[0]);

  /** When one byte is read, Linux may map up to this much of the file around it. */
  private static final long SPILL_BYTES = 2 << 20;

  /** For each mapping, how many windows hold each page, so that none releases another's. */
  private static final Map<MemorySegment.Scope, NavigableMap<Long, Integer>> HOLDERS =
      new WeakHashMap<>();

  private final MemorySegment mapping;
  private final long[] starts;

  private HeldPages(MemorySegment mapping, long[] starts) {
    this.mapping = mapping;
    this.starts = starts;
  }

  /** Holds other pages, and reads in those that this does not hold. This is still to release. */
  HeldPages holdNext(MemorySegment nextMapping, long[] nextStarts) {
    HeldPages next = new HeldPages(nextMapping, Arrays.stream(nextStarts).sorted().toArray());
    boolean sameMapping = mapping.scope().equals(nextMapping.scope());
    for (long start : next.starts) {
      if (!sameMapping || Arrays.binarySearch(starts, start) < 0) {
        nextMapping.asSlice(start, PageLayout.BYTES).load();
      }
    }
    synchronized (HOLDERS) {
      NavigableMap<Long, Integer> holders = next.holders();
      for (long start : next.starts) {
        holders.merge(start, 1, Integer::sum);
      }
    }
    return next;
  }

  /** To be called once. */
  void release() {
    synchronized (HOLDERS) {
      NavigableMap<Long, Integer> holders = holders();
      for (long start : starts) {
        holders.computeIfPresent(start, (_, count) -> count == 1 ? null : count - 1);
      }
      long done = 0;
      for (long start : starts) {
        if (!holders.containsKey(start)) {
          long from = Math.max(done, start - SPILL_BYTES);
          done = Math.min(mapping.byteSize(), start + PageLayout.BYTES + SPILL_BYTES);
          unloadBetweenHeld(holders, from, done);
        }
      }
    }
  }

  private NavigableMap<Long, Integer> holders() {
    return HOLDERS.computeIfAbsent(mapping.scope(), _ -> new TreeMap<>());
  }

  private void unloadBetweenHeld(NavigableMap<Long, Integer> holders, long from, long to) {
    long gap = from;
    for (long held : holders.subMap(from - PageLayout.BYTES, to).keySet()) {
      unload(gap, held);
      gap = held + PageLayout.STRIDE;
    }
    unload(gap, to);
  }

  private void unload(long from, long to) {
    try {
      if (from < to) {
        mapping.asSlice(from, to - from).unload();
      }
    } catch (IllegalStateException _) {
      // The world has been closed or has moved to a new file, which released everything.
    }
  }
}
