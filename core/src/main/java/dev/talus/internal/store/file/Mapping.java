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
    MemorySegment mapped =
        folder.input(name).map(length, Memory.ALL == null ? arena : Arena.ofAuto());
    return new Mapping(Memory.ALL == null ? mapped : Libc.get().zeroOnClose(mapped, arena), mapped);
  }
}
