package dev.talus.internal.store.map.chronicle;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.map.loader.SlotIndex;
import java.io.File;
import java.io.IOException;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import net.openhft.chronicle.wire.Wires;

/** Opens maps that have one segment, and one chunk for each page. */
public final class ChronicleOpener implements SlotIndex.Opener {
  private static final int VALUE_ALIGNMENT = 64;

  /** Tries a map in memory, so that a JVM that cannot run Chronicle fails before any file. */
  public ChronicleOpener() {
    // Only a map in a file has a header, which this writes and reads.
    Wires.init();
    try (ChronicleSlots trial = new ChronicleSlots(builder(1).create())) {
      var _ = trial.insert(0);
    }
  }

  @Override
  public SlotIndex open(File file, int capacity) throws IOException {
    return new ChronicleSlots(builder(capacity).createPersistedTo(file));
  }

  private static ChronicleMapBuilder<Long, byte[]> builder(int capacity) {
    return ChronicleMapBuilder.of(Long.class, byte[].class)
        .actualSegments(1)
        .allowSegmentTiering(false)
        .entries(capacity)
        .entriesPerSegment(capacity)
        .actualChunksPerSegmentTier(capacity)
        .averageValueSize(PageLayout.BYTES)
        .actualChunkSize(PageLayout.STRIDE)
        .maxChunksPerEntry(1)
        .entryAndValueOffsetAlignment(VALUE_ALIGNMENT)
        .checksumEntries(false)
        .sparseFile(true)
        .skipCloseOnExitHook(true);
  }
}
