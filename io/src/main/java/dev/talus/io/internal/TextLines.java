package dev.talus.io.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** The lines of a file that are not blank. A line of any length cannot exhaust the heap. */
final class TextLines implements Closeable {
  /** Over five times what an elevdump needs for a node of a whole page. */
  static final int MAX_LINE_CHARS = 1 << 21;

  private final Path file;
  private final Reader in;
  private final char[] buffer = new char[8192];
  private final StringBuilder line = new StringBuilder();
  private int position;
  private int limit;
  private int previous;
  private long lineEnds;
  private long number;

  TextLines(Path file) throws IOException {
    this.file = file;
    // Despite its name, this reads any text: as its byte-order mark says, and otherwise as UTF-8.
    this.in = XmlStreamReader.builder().setPath(file).get();
  }

  /** Returns at most {@code maxChars} of the next line, or null at the end. */
  @Nullable String next(int maxChars) throws IOException {
    line.setLength(0);
    for (int c = read(); c >= 0 && line.length() < maxChars; c = read()) {
      if (c == '\r' || c == '\n') {
        lineEnds += c == '\n' && previous == '\r' ? 0 : 1;
        previous = c;
        if (!line.isEmpty()) {
          break;
        }
      } else {
        previous = c;
        number = lineEnds + 1;
        if (!line.isEmpty() || !Character.isWhitespace(c)) {
          line.append((char) c);
        }
      }
    }
    return line.isEmpty() ? null : line.toString();
  }

  private int read() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
    }
    return position < limit ? buffer[position++] : -1;
  }

  /** An error in the line that was returned last. */
  IOException error(String problem) {
    return new IOException(file + ", line " + Math.max(1, number) + ": " + problem);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
