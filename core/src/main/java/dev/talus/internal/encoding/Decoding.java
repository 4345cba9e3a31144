package dev.talus.internal.encoding;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Reads bytes that nobody vouches for. */
public final class Decoding {
  private Decoding() {}

  /**
   * Decodes all of some bytes.
   *
   * @param what names the result for a message, such as "a grid"
   * @throws IllegalArgumentException if they are too few or too many, or hold an unknown code
   */
  public static <T> T all(ByteBuffer bytes, String what, Function<ByteBuffer, T> decoder) {
    ByteBuffer in = bytes.slice().order(LITTLE_ENDIAN);
    try {
      T value = decoder.apply(in);
      if (in.hasRemaining()) {
        throw new IllegalArgumentException("bytes are left over after " + what);
      }
      return value;
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException(in.capacity() + " bytes do not make " + what, e);
    }
  }
}
