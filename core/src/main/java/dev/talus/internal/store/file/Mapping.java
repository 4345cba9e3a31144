package dev.talus.internal.store.file;

import dev.talus.internal.page.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A file's first bytes, mapped for reading until an arena is closed. Where there is {@link
 * Memory#ALL}, closing lets go of the file but leaves zeros at its addresses, for as long as this
 * is reachable. A query that is still reading them then fails its last check, and nothing worse.
 *
 * @param bytes throws once the arena is closed
 * @param mapped the same addresses, as a segment that can be loaded and unloaded
 */
public record Mapping(MemorySegment bytes, MemorySegment mapped) {
  public static Mapping of(Folder folder, String name, long length, Arena arena) {
    return closedBy(arena, folder.input(name).map(length, owner(arena)));
  }

  /** The arena in which to map what another is to close. */
  static Arena owner(Arena arena) {
    return Memory.ALL == null ? arena : Arena.ofAuto();
  }

  /** Takes what was mapped in that arena's {@link #owner}. */
  static Mapping closedBy(Arena arena, MemorySegment mapped) {
    return new Mapping(Memory.ALL == null ? mapped : Libc.get().zeroOnClose(mapped, arena), mapped);
  }
}
