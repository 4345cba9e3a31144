package dev.talus.internal.store.map.chronicle;

import java.util.Objects;
import net.openhft.chronicle.bytes.BytesStore;
import net.openhft.chronicle.hash.VanillaGlobalMutableState;
import org.jspecify.annotations.Nullable;

/** The counters after a map's header, for which Chronicle would compile a class as it runs. */
final class GlobalState implements VanillaGlobalMutableState {
  /** An unsigned little-endian number. */
  private record Counter(int start, int length) {}

  private static final Counter EXTRA_TIER_BULKS = new Counter(0, 3);
  private static final Counter FIRST_FREE_TIER = new Counter(3, 5);
  private static final Counter EXTRA_TIERS = new Counter(8, 5);
  private static final Counter SEGMENT_HEADERS_OFFSET = new Counter(13, 4);
  private static final Counter DATA_STORE_SIZE = new Counter(17, 8);

  private @Nullable BytesStore<?, ?> store;
  private long offset;

  private long get(Counter counter) {
    long value = 0;
    for (int n = 0; n < counter.length; n++) {
      value |= (long) bytesStore().readUnsignedByte(offset + counter.start + n) << (n * Byte.SIZE);
    }
    return value;
  }

  private void set(Counter counter, long value) {
    for (int n = 0; n < counter.length; n++) {
      bytesStore().writeByte(offset + counter.start + n, (byte) (value >>> (n * Byte.SIZE)));
    }
  }

  @Override
  @SuppressWarnings("rawtypes") // Chronicle declares the raw type.
  public void bytesStore(BytesStore store, long offset, long length) {
    this.store = store;
    this.offset = offset;
  }

  @Override
  public BytesStore<?, ?> bytesStore() {
    return Objects.requireNonNull(store);
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long maxSize() {
    return DATA_STORE_SIZE.start + (long) DATA_STORE_SIZE.length;
  }

  @Override
  public int getAllocatedExtraTierBulks() {
    return (int) get(EXTRA_TIER_BULKS);
  }

  @Override
  public void setAllocatedExtraTierBulks(int bulks) {
    set(EXTRA_TIER_BULKS, bulks);
  }

  @Override
  public long getFirstFreeTierIndex() {
    return get(FIRST_FREE_TIER);
  }

  @Override
  public void setFirstFreeTierIndex(long tier) {
    set(FIRST_FREE_TIER, tier);
  }

  @Override
  public long getExtraTiersInUse() {
    return get(EXTRA_TIERS);
  }

  @Override
  public void setExtraTiersInUse(long tiers) {
    set(EXTRA_TIERS, tiers);
  }

  @Override
  public long getSegmentHeadersOffset() {
    return get(SEGMENT_HEADERS_OFFSET);
  }

  @Override
  public void setSegmentHeadersOffset(long bytes) {
    set(SEGMENT_HEADERS_OFFSET, bytes);
  }

  @Override
  public long getDataStoreSize() {
    return get(DATA_STORE_SIZE);
  }

  @Override
  public void setDataStoreSize(long bytes) {
    set(DATA_STORE_SIZE, bytes);
  }

  @Override
  public long addDataStoreSize(long bytes) {
    setDataStoreSize(getDataStoreSize() + bytes);
    return getDataStoreSize();
  }
}
