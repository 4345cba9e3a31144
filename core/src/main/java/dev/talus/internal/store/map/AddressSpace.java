package dev.talus.internal.store.map;

import dev.talus.internal.page.Memory;
import dev.talus.internal.page.PageDirectory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The segments through which queries read some mappings.
 *
 * <p>The JIT checks one segment once for a whole loop, and one of several at each load, which makes
 * heights nearly half as slow again. So where native access allows it, a single segment spans all
 * the mappings, and a page's address is that of its memory. That segment is {@link Memory#ALL} if
 * there is one. Without native access, each mapping is a segment.
 */
final class AddressSpace {
  private static final boolean SPANS = Memory.HAS_NATIVE_ACCESS;

  private final List<MemorySegment> mappings;
  private final List<MemorySegment> segments;
  private final @Nullable Arena arena;

  /** The mappings must stay open until this is closed. */
  @SuppressWarnings({"restricted", "MustBeClosedChecker"})
  AddressSpace(List<MemorySegment> mappings) {
    this.mappings = mappings;
    if (SPANS && Memory.ALL == null) {
      arena = Arena.ofShared();
      long end = mappings.stream().mapToLong(m -> m.address() + m.byteSize()).max().orElseThrow();
      segments = List.of(MemorySegment.NULL.reinterpret(end, arena, null).asReadOnly());
    } else {
      arena = null;
      segments = Memory.ALL == null ? mappings : List.of(Memory.ALL);
    }
  }

  List<MemorySegment> segments() {
    return segments;
  }

  /** The address of a mapping's first byte. It is the same in every space that has the mapping. */
  long address(int mapping) {
    return SPANS ? mappings.get(mapping).address() : PageDirectory.addressOfSegment(mapping);
  }

  /** Makes queries that are still running throw, before the memory goes away under them. */
  void close() {
    if (arena != null) {
      arena.close();
    }
  }
}
