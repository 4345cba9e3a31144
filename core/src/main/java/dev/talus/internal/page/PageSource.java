package dev.talus.internal.page;

import java.lang.foreign.MemorySegment;

/** Hands out pages by number. A page may be used only until the next one is asked for. */
@FunctionalInterface
public interface PageSource {
  MemorySegment page(int number);
}
