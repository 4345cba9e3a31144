package dev.talus.internal.store;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.map.Capacity;
import dev.talus.internal.store.map.NewFiles;
import dev.talus.internal.store.map.Row;
import dev.talus.internal.store.map.Slots;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * A new generation that holds only the copies that one revision reads, in the order of their pages.
 * Stamps and patch revisions carry over.
 *
 * @param rows what the table must say of those copies, which nobody has written to it yet
 */
record Compaction(Slots slots, List<Row> rows) {

  static Compaction of(Revision source, Folder folder, NewFiles newFiles, int afterNumber) {
    int capacity =
        Capacity.holding(source.directory().storedCount(), source.header().grid().pages());
    byte[] content = PageLayout.blank(source.header().grid().defaultHeight());
    Slots slots = Slots.create(folder, newFiles, afterNumber, capacity, content);
    try {
      List<Row> rows = new ArrayList<>();
      for (int page : source.directory().storedPages().toArray()) {
        MemorySegment.copy(source.page(page), ValueLayout.JAVA_BYTE, 0, content, 0, content.length);
        Row row = source.row(page);
        // Also of a page that was checked long ago: the copy may be all that is kept.
        if (Checksums.crc32c(content, 0, content.length) != row.checksum()) {
          throw source.damaged(page);
        }
        Row copy = slots.addCopy(page, content);
        rows.add(new Row(copy.slot(), copy.key(), row.stamp(), row.checksum(), row.holes()));
      }
      return new Compaction(slots, rows);
    } catch (RuntimeException e) {
      slots.close();
      throw e;
    }
  }
}
