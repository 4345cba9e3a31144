package dev.talus.internal.delta;

import dev.talus.internal.encoding.Decoding;
import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Goes through the records of a delta's body. Faults are {@link IllegalArgumentException}s. */
final class Records {
  private final MemorySegment body;
  private long at;

  Records(MemorySegment body) {
    this.body = body;
  }

  /** Decodes the whole of the next record. The buffer stays valid while the delta is open. */
  <T> T next(String what, Function<ByteBuffer, T> decoder) {
    long left = body.byteSize() - at - Integer.BYTES;
    int length = left < 0 ? -1 : body.get(PageLayout.INT, at);
    if (length < 0 || length > left) {
      throw new IllegalArgumentException("it has no room for " + what);
    }
    MemorySegment record = body.asSlice(at + Integer.BYTES, length);
    at += Integer.BYTES + (long) length;
    return Decoding.all(record.asByteBuffer(), what, decoder);
  }

  void requireEnd() {
    if (at != body.byteSize()) {
      throw new IllegalArgumentException("it holds more than its header counts");
    }
  }
}
