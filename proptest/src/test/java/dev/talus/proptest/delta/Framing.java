package dev.talus.proptest.delta;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** A delta's frames as the manual gives them, for making deltas that Talus would not. */
final class Framing {
  static final int FULL = 65_536;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final CRC32C crc = new CRC32C();

  private Framing() {}

  static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  static byte[] body(byte[] delta) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (int at = 16; at < delta.length; ) {
      int length = wrap(delta).getInt(at) & Integer.MAX_VALUE;
      body.write(delta, at + 8, length);
      at += length + 12;
    }
    return body.toByteArray();
  }

  static byte[] framed(int version, byte[] body) {
    Framing framing = new Framing();
    framing.add(wrap(new byte[12]).put("TALUSDLT".getBytes(US_ASCII)).putInt(version).array());
    for (int at = 0; at < body.length; at += FULL) {
      int end = Math.min(at + FULL, body.length);
      framing.add(
          wrap(new byte[4]).putInt((end - at) | (end == body.length ? 1 << 31 : 0)).array());
      framing.add(Arrays.copyOfRange(body, at, end));
    }
    return framing.out.toByteArray();
  }

  private void add(byte[] bytes) {
    crc.update(bytes);
    out.writeBytes(bytes);
    out.writeBytes(wrap(new byte[4]).putInt((int) crc.getValue()).array());
  }
}
