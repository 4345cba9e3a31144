package dev.talus.internal.store;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.List;

/** Tells whether any of a few mapped words has changed, so quickly that every query can ask. */
final class Tripwire {
  private final MemorySegment[] words;
  private final long[] addresses;

  // Apart, so that a world of one file, which has only two words, runs no loop.
  private final long firstAddress;
  private final long secondAddress;
  private final boolean hasMore;

  private volatile long armedAt;

  /**
   * Takes at least two words. With {@link Memory#ALL}, their addresses must stay valid for as long
   * as they are reachable.
   */
  Tripwire(List<MemorySegment> watched) {
    words = watched.toArray(new MemorySegment[0]);
    addresses = new long[words.length];
    for (int n = 0; n < words.length; n++) {
      addresses[n] = words[n].address();
    }
    firstAddress = addresses[0];
    secondAddress = addresses[1];
    hasMore = words.length > 2;
  }

  boolean isTripped() {
    return read() != armedAt;
  }

  /** Takes what {@link #read} has returned to be in order. */
  void arm(long reading) {
    armedAt = reading;
  }

  /** The sum of the words. */
  long read() {
    MemorySegment all = Memory.ALL;
    try {
      return all == null ? readSegments() : readAddresses(all);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private long readSegments() {
    long sum = 0;
    for (MemorySegment word : words) {
      sum += word.get(LONG, 0);
    }
    return sum;
  }

  private long readAddresses(MemorySegment all) {
    long sum =
        all.get(LONG, firstAddress & Memory.ADDRESS_MASK)
            + all.get(LONG, secondAddress & Memory.ADDRESS_MASK);
    if (hasMore) {
      for (int n = 2; n < addresses.length; n++) {
        sum += all.get(LONG, addresses[n] & Memory.ADDRESS_MASK);
      }
    }
    return sum;
  }
}
