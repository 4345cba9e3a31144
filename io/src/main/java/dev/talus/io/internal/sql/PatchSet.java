package dev.talus.io.internal.sql;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Positions of patches, grouped into strips that one query each can fetch. */
final class PatchSet {
  static final int STRIP_PATCHES = 256;
  private static final int ROWS_IN_PAGE = 8;
  private static final int RUN_BYTES = 12;

  /** Patches of one row: bit n stands for the patch at {@code firstX + n}. */
  record Strip(int firstX, int y, BitSet members) {
    int[] xs() {
      return members.stream().map(n -> firstX + n).toArray();
    }
  }

  private final TreeMap<Long, Strip> strips = new TreeMap<>();

  /** Strips that share pages follow each other, so an edit finishes a page before it leaves. */
  private static long key(int x, int y) {
    return (long) (y / ROWS_IN_PAGE) << 32 | (x / STRIP_PATCHES * ROWS_IN_PAGE + y % ROWS_IN_PAGE);
  }

  /** Returns whether the patch is new to the set. */
  boolean add(int x, int y) {
    BitSet members = membersAround(x, y);
    boolean added = !members.get(x % STRIP_PATCHES);
    members.set(x % STRIP_PATCHES);
    return added;
  }

  private BitSet membersAround(int x, int y) {
    int firstX = x - x % STRIP_PATCHES;
    return strips.computeIfAbsent(key(x, y), _ -> new Strip(firstX, y, new BitSet())).members;
  }

  boolean contains(int x, int y) {
    Strip strip = strips.get(key(x, y));
    return strip != null && strip.members.get(x % STRIP_PATCHES);
  }

  long size() {
    return strips().stream().mapToLong(strip -> strip.members.cardinality()).sum();
  }

  Collection<Strip> strips() {
    return strips.values();
  }

  interface Test {
    boolean holds(int x, int y);
  }

  /** Adds the patches of another set that pass a test, and returns this set. */
  PatchSet include(PatchSet other, Test test) {
    for (Strip strip : other.strips()) {
      for (int x : strip.xs()) {
        if (test.holds(x, strip.y)) {
          add(x, strip.y);
        }
      }
    }
    return this;
  }

  /** The column {@code patch_list}. */
  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] run = new byte[RUN_BYTES];
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      for (Strip strip : strips()) {
        for (int start = strip.members.nextSetBit(0); start >= 0; ) {
          int end = strip.members.nextClearBit(start);
          RowFormat.littleEndian(run)
              .putInt(strip.firstX + start)
              .putInt(strip.y)
              .putInt(end - start);
          out.write(run);
          start = strip.members.nextSetBit(end);
        }
      }
    }
    return bytes.toByteArray();
  }

  /** Throws if the bytes are not a list of patches of this tiling. */
  static PatchSet decode(byte[] bytes, Tiling tiling) throws IOException {
    PatchSet set = new PatchSet();
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      for (byte[] next = in.readNBytes(RUN_BYTES);
          next.length > 0;
          next = in.readNBytes(RUN_BYTES)) {
        if (next.length < RUN_BYTES || !set.addRun(next, tiling)) {
          throw new IOException("not a run of patches");
        }
      }
    }
    return set;
  }

  private boolean addRun(byte[] bytes, Tiling tiling) {
    ByteBuffer run = RowFormat.littleEndian(bytes);
    int x = run.getInt();
    int y = run.getInt();
    int count = run.getInt();
    int n = x % STRIP_PATCHES;
    if (!tiling.has(x, y)
        || count < 1
        || count > STRIP_PATCHES - n
        || !tiling.has(x + count - 1, y)
        || !add(x, y)) {
      return false;
    }
    membersAround(x, y).set(n, n + count);
    return true;
  }
}
