package dev.talus.internal.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** A string as the files hold it: a uint16 length, then that many bytes of UTF-8. */
public final class StoredText {
  private StoredText() {}

  public static int bytes(String text) {
    return Character.BYTES + text.getBytes(UTF_8).length;
  }

  public static ByteBuffer put(ByteBuffer out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return out.putChar((char) bytes.length).put(bytes);
  }

  public static String get(ByteBuffer in) {
    byte[] bytes = new byte[in.getChar()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }
}
