package dev.talus.internal.store.map.chronicle;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.map.loader.SlotIndex;
import java.util.Objects;
import java.util.OptionalLong;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.bytes.RandomDataOutput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.hash.impl.VanillaChronicleHash;
import net.openhft.chronicle.map.ChronicleMap;
import org.jspecify.annotations.Nullable;

/** A map whose values Talus writes itself, at the places that Chronicle allots. */
final class ChronicleSlots implements SlotIndex {
  private final ChronicleMap<Long, byte[]> map;

  ChronicleSlots(ChronicleMap<Long, byte[]> map) {
    this.map = map;
  }

  @Override
  public long indexOffset() {
    return hash().segmentHeadersOffset;
  }

  @Override
  public boolean contains(long key) {
    return map.containsKey(key);
  }

  @Override
  public OptionalLong insert(long key) {
    try (var context = map.queryContext(key)) {
      context.updateLock().lock();
      var absent = context.absentEntry();
      if (absent == null) {
        return OptionalLong.empty();
      }
      absent.doInsert(new UnwrittenValue());
      Data<byte[]> value = Objects.requireNonNull(context.entry()).value();
      return OptionalLong.of(value.bytes().addressForRead(value.offset()) - hash().bsAddress());
    }
  }

  private VanillaChronicleHash<?, ?, ?, ?> hash() {
    return (VanillaChronicleHash<?, ?, ?, ?>) map;
  }

  @Override
  public void close() {
    map.close();
  }

  /** Has a page's size, and writes nothing. */
  private static final class UnwrittenValue extends AbstractData<byte[]> {
    @Override
    public long size() {
      return PageLayout.BYTES;
    }

    @Override
    @SuppressWarnings("rawtypes") // Chronicle declares the raw type.
    public void writeTo(RandomDataOutput target, long targetOffset) {}

    @Override
    public RandomDataInput bytes() {
      throw new UnsupportedOperationException();
    }

    @Override
    public long offset() {
      throw new UnsupportedOperationException();
    }

    @Override
    public byte[] get() {
      throw new UnsupportedOperationException();
    }

    @Override
    public byte[] getUsing(byte @Nullable [] using) {
      throw new UnsupportedOperationException();
    }
  }
}
