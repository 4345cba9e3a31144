package dev.talus.proptest.store.rig;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A file's bytes at one moment. Versions of a file share the sectors that did not change. */
public final class Sectors {
  public static final Sectors EMPTY = new Sectors(0);

  private static final int BYTES = 512;
  private static final byte[] ZEROS = new byte[BYTES];

  private final int length;
  private final byte[][] sectors;

  private Sectors(int length) {
    this.length = length;
    this.sectors = new byte[Math.ceilDiv(length, BYTES)][];
  }

  private byte[] sector(int n) {
    return n < sectors.length ? sectors[n] : ZEROS;
  }

  /** What a file holds now. An empty one is not opened, since that would drop locks on it. */
  public Sectors reread(Path file) throws IOException {
    byte[] bytes = Files.size(file) == 0 ? new byte[0] : Files.readAllBytes(file);
    Sectors now = new Sectors(bytes.length);
    for (int n = 0, at = 0; at < bytes.length; n++, at += BYTES) {
      int size = Math.min(BYTES, bytes.length - at);
      boolean same = Arrays.equals(bytes, at, at + size, sector(n), 0, size);
      now.sectors[n] = same ? sector(n) : Arrays.copyOfRange(bytes, at, at + BYTES);
    }
    return now.length == length && Arrays.equals(now.sectors, sectors) ? this : now;
  }

  public void writeTo(Path file) throws IOException {
    int used = sectors.length;
    while (used > 0 && Arrays.equals(sectors[used - 1], ZEROS)) {
      used--;
    }
    byte[] bytes = new byte[used * BYTES];
    for (int n = 0; n < used; n++) {
      System.arraycopy(sectors[n], 0, bytes, n * BYTES, BYTES);
    }
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.write(bytes);
      out.setLength(length);
    }
  }

  /**
   * What a power cut leaves of a file that has had these versions since it was forced: all of the
   * first, all of the last, or each sector from any version, some of them torn.
   */
  public static Sectors afterCut(List<Sectors> versions, Random random) {
    int luck = random.nextInt(5);
    if (luck < 2 || versions.size() == 1) {
      return luck == 0 ? versions.getFirst() : versions.getLast();
    }
    double kept = luck == 2 ? 0.9 : 0;
    Sectors left = new Sectors((luck == 3 ? any(versions, random) : versions.getLast()).length);
    for (int n = 0; n < left.sectors.length; n++) {
      byte[] sector =
          (random.nextDouble() < kept ? versions.getLast() : any(versions, random)).sector(n);
      boolean torn = random.nextInt(4) == 0;
      left.sectors[n] = torn ? tear(sector, any(versions, random).sector(n), random) : sector;
    }
    return left;
  }

  /** Of the bytes in which two versions differ, a random part is the other's, or rubbish. */
  private static byte[] tear(byte[] one, byte[] other, Random random) {
    int first = Arrays.mismatch(one, other);
    if (first < 0) {
      return one;
    }
    byte[] torn = one.clone();
    boolean rubbish = random.nextBoolean();
    for (int at = first + random.nextInt(Math.min(32, BYTES - first)); at < BYTES; at++) {
      if (one[at] != other[at]) {
        torn[at] = rubbish ? (byte) random.nextInt() : other[at];
      }
    }
    return torn;
  }

  public static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
