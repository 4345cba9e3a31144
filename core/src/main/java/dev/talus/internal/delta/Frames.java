package dev.talus.internal.delta;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * How a delta's body lies in a stream. Frames let a writer start before it knows the length.
 *
 * <pre>
 * "TALUSDLT", u32 version, check
 * each frame: u32 length, with the top bit set in the last; check; that many bytes; check
 * </pre>
 *
 * A check is the CRC-32C of all bytes of the delta so far, less the checks. A length has its own,
 * so that a damaged one never makes a reader wait for bytes that will not come.
 */
final class Frames {
  private static final byte[] MAGIC = "TALUSDLT".getBytes(US_ASCII);
  private static final int VERSION = 1;

  /** The length of every frame but the last. */
  private static final int FULL = 1 << 16;

  private static final int LAST = 1 << 31;

  private Frames() {}

  static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }

  private static byte[] bytesOf(int number) {
    return buffer(Integer.BYTES).putInt(number).array();
  }

  private static int numberIn(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getInt();
  }

  static DeltaException damaged(String why) {
    return new DeltaException(Reason.DAMAGED, "the delta is damaged: " + why);
  }

  /** Writes one delta, in one call of the stream for each frame. */
  static final class Output {
    private final OutputStream out;
    private final CRC32C crc = new CRC32C();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final ByteArrayOutputStream framed = new ByteArrayOutputStream();

    Output(OutputStream out) {
      this.out = out;
      addChecked(buffer(MAGIC.length + Integer.BYTES).put(MAGIC).putInt(VERSION).array());
    }

    /** Adds a record to the body: a u32 length, and then its pieces. */
    void record(byte[]... pieces) throws IOException {
      add(bytesOf(Arrays.stream(pieces).mapToInt(piece -> piece.length).sum()));
      for (byte[] piece : pieces) {
        add(piece);
      }
    }

    private void add(byte[] bytes) throws IOException {
      for (int at = 0; at < bytes.length; ) {
        if (body.size() == FULL) {
          send(FULL);
        }
        int count = Math.min(bytes.length - at, FULL - body.size());
        body.write(bytes, at, count);
        at += count;
      }
    }

    /** No reader accepts the delta before this. */
    void finish() throws IOException {
      send(body.size() | LAST);
      out.flush();
    }

    private void send(int length) throws IOException {
      addChecked(bytesOf(length));
      addChecked(body.toByteArray());
      framed.writeTo(out);
      framed.reset();
      body.reset();
    }

    private void addChecked(byte[] bytes) {
      crc.update(bytes);
      framed.writeBytes(bytes);
      framed.writeBytes(bytesOf((int) crc.getValue()));
    }
  }

  /** Reads one delta, and no byte after it. */
  static final class Input {
    private final InputStream in;
    private final CRC32C crc = new CRC32C();
    private long bytesRead;
    private boolean ended;

    Input(InputStream in) throws IOException {
      this.in = in;
      byte[] magic = read(MAGIC.length);
      if (!Arrays.equals(magic, MAGIC)) {
        throw new DeltaException(Reason.DAMAGED, "these bytes are not the start of a Talus delta");
      }
      crc.update(magic);
      int version = numberIn(readChecked(Integer.BYTES));
      if (version > VERSION) {
        throw new DeltaException(
            Reason.NEWER_FORMAT,
            "the delta has format %s, and this Talus reads up to %s: upgrade it"
                .formatted(version, VERSION));
      }
      if (version < 1) {
        throw damaged("there is no format " + version);
      }
    }

    boolean hasEnded() {
      return ended;
    }

    long bytesRead() {
      return bytesRead;
    }

    /** The next frame's part of the body. */
    byte[] next() throws IOException {
      int word = numberIn(readChecked(Integer.BYTES));
      int length = word & ~LAST;
      ended = (word & LAST) != 0;
      if (ended ? length > FULL : length != FULL) {
        throw damaged("a frame cannot have " + length + " bytes");
      }
      return readChecked(length);
    }

    private byte[] readChecked(int count) throws IOException {
      byte[] bytes = read(count);
      crc.update(bytes);
      if (numberIn(read(Integer.BYTES)) != (int) crc.getValue()) {
        throw damaged("its first " + bytesRead + " bytes fail their checksum");
      }
      return bytes;
    }

    private byte[] read(int count) throws IOException {
      byte[] bytes = new byte[count];
      int got = in.readNBytes(bytes, 0, count);
      bytesRead += got;
      if (got < count) {
        throw bytesRead == 0
            ? new EOFException("the stream has no more deltas")
            : new DeltaException(
                Reason.TRUNCATED, "the stream ends inside a delta, after " + bytesRead + " bytes");
      }
      return bytes;
    }
  }
}
