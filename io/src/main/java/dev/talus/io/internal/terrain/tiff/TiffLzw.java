package dev.talus.io.internal.terrain.tiff;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.lzw.LZWInputStream;

/**
 * Sets the library's LZW to TIFF's dialect, which it does not ship: the high bit comes first, and
 * codes widen one entry early.
 */
final class TiffLzw extends LZWInputStream {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int MAX_BITS = 12;

  TiffLzw(InputStream in) {
    super(in, BIG_ENDIAN);
    initializeTables(MAX_BITS);
    clear();
  }

  private void clear() {
    setTableSize(END + 1);
    resetCodeSize();
    resetPreviousCode();
  }

  @Override
  protected int addEntry(int previous, byte next) {
    int entry = addEntry(previous, next, 1 << MAX_BITS);
    if (getTableSize() == (1 << getCodeSize()) - 1 && getCodeSize() < MAX_BITS) {
      incrementCodeSize();
    }
    return entry;
  }

  @Override
  protected int decompressNextSymbol() throws IOException {
    int code;
    while ((code = readNextCode()) == CLEAR) {
      clear();
    }
    if (code < 0 || code == END) {
      return -1;
    }
    if (code > getTableSize()) {
      throw new IOException("an LZW code is not in the table");
    }
    boolean repeats = code == getTableSize();
    if (repeats) {
      addRepeatOfPreviousCode();
    }
    return expandCodeToOutputStack(code, repeats);
  }
}
