package dev.talus.internal.store.file;

import dev.talus.internal.page.Memory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * A file's first bytes, mapped for reading until an arena is closed. Where there is {@link
 * Memory#ALL}, closing lets go of the file but leaves zeros at its addresses, for as long as this
 * is reachable. A query that is still reading them then fails its last check, and nothing worse.
 *
 * @param bytes throws once the arena is closed
 * @param mapped the same addresses, as a segment that can be loaded and unloaded
 * @param mark null without {@link Memory#ALL}
 */
public record Mapping(MemorySegment bytes, MemorySegment mapped, @Nullable TruncationMark mark) {
  public static Mapping of(Folder folder, String name, long length, Arena arena) {
    if (Memory.ALL == null) {
      MemorySegment mapped = folder.input(name).map(length, arena);
      return new Mapping(mapped, mapped, null);
    }
    MemorySegment mapped = folder.input(name).map(length, Arena.ofAuto());
    MemorySegment bytes = Libc.get().zeroOnClose(mapped, arena);
    try {
      return new Mapping(bytes, mapped, new TruncationMark(folder.resolve(name), length, arena));
    } catch (NoSuchFileException _) {
      throw folder.missing(name);
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }
}
