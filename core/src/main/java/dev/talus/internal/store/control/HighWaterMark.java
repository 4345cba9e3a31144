package dev.talus.internal.store.control;

import dev.talus.WorldException;
import dev.talus.internal.store.file.Folder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * The last durable revision, kept in an extended attribute of the folder. A tool that writes an
 * earlier state into the same files leaves the attribute alone, which shows that they went back.
 */
public record HighWaterMark(long copyId, long editor, long revision) {
  private static final String ATTRIBUTE = "user:talus.reached";
  private static final int BYTES = 3 * Long.BYTES;

  /** Call it after the record's fsync, so that no power cut leaves the mark ahead of the files. */
  public static void raise(Folder folder, Commit durable) {
    if (folder.isOnWindows()) {
      return;
    }
    Lineage lineage = durable.numbering().lineage();
    ByteBuffer mark = ByteBuffer.allocate(BYTES);
    mark.putLong(lineage.copyId()).putLong(lineage.editor()).putLong(durable.revision());
    try {
      Files.setAttribute(folder.resolve("."), ATTRIBUTE, mark.array());
    } catch (IOException | UnsupportedOperationException | WorldException _) {
      // The revision stands, also on a file system without such attributes.
    }
  }

  /** Whether the files once held a revision that is not in their present history. */
  public static boolean isAheadOf(Folder folder, ControlFile control) {
    // The mark first, since another process may flush meanwhile.
    HighWaterMark mark = read(folder);
    Commit durable = control.durable();
    Lineage lineage = durable.numbering().lineage();
    return mark != null
        && mark.copyId == lineage.copyId()
        && (mark.revision > durable.revision() || !lineage.includes(mark.editor, mark.revision));
  }

  private static @Nullable HighWaterMark read(Folder folder) {
    try {
      if (Files.getAttribute(folder.resolve("."), ATTRIBUTE) instanceof byte[] bytes
          && bytes.length == BYTES) {
        ByteBuffer mark = ByteBuffer.wrap(bytes);
        return new HighWaterMark(mark.getLong(), mark.getLong(), mark.getLong());
      }
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException _) {
      // There is no mark.
    }
    return null;
  }
}
