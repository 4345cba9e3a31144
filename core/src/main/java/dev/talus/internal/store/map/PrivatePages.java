package dev.talus.internal.store.map;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.page.Memory;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.Mapping;
import dev.talus.internal.store.file.PrivateSpace;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * This process's own copies of the pages that it has read from a file of format 1. Such a file has
 * no {@link ChangeCounter}, so nothing shows that another program has begun to write over it. The
 * copies lie as far apart as the slots do.
 */
final class PrivatePages {
  /** In the gap after the first page. */
  private static final long REUSES_OFFSET = PageLayout.BYTES;

  private final MapFile file;
  private final Arena arena = Arena.ofShared();
  private final PrivateSpace space;
  private final Mapping copies;
  private final byte[] page = new byte[PageLayout.BYTES];

  /** For each slot, the term of the row whose page it holds, or 0. */
  private final long[] terms;

  private long reuses;

  PrivatePages(Folder folder, MapFile file) {
    this.file = file;
    terms = new long[file.shape().capacity()];
    space = PrivateSpace.find((long) file.shape().capacity() * PageLayout.STRIDE, folder);
    try {
      copies = space.map(arena);
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  /** From the page in the first slot on. */
  MemorySegment pages() {
    return copies.mapped();
  }

  MemorySegment page(int slot) {
    return copies.bytes().asSlice((long) slot * PageLayout.STRIDE, PageLayout.BYTES);
  }

  /** A word that changes before a slot gets another page, as it may for a later revision. */
  MemorySegment reuseWord() {
    return copies.mapped().asSlice(REUSES_OFFSET, Long.BYTES);
  }

  /** Copies a page, unless it fails its checksum. */
  synchronized boolean copy(Row row) {
    MemorySegment buffer = MemorySegment.ofArray(page).copyFrom(file.page(row.slot()));
    Memory.throwIfAnAccessHasFaulted();
    if (Checksums.crc32c(page, 0, page.length) != row.checksum()) {
      return false;
    }
    try {
      take(row);
      page(row.slot()).copyFrom(buffer);
      Memory.throwIfAnAccessHasFaulted();
    } catch (InternalError e) {
      throw noRoom(e);
    }
    // Before other threads are told that the page is checked.
    VarHandle.releaseFence();
    return true;
  }

  private void take(Row row) {
    long term = row.change().term();
    if (terms[row.slot()] != 0 && terms[row.slot()] != term) {
      copies.bytes().set(PageLayout.LONG, REUSES_OFFSET, ++reuses);
      VarHandle.storeStoreFence();
    }
    terms[row.slot()] = term;
  }

  private WorldException noRoom(Throwable cause) {
    return new WorldException(
        Reason.IO,
        "%s is of Talus 0.1.0, and %s has no room for a copy of its pages: migrate the world by"
                .formatted(file.path(), space.directory())
            + " compacting it, or set java.io.tmpdir",
        cause);
  }

  void close() {
    arena.close();
  }
}
