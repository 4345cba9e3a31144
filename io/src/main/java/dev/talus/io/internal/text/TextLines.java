package dev.talus.io.internal.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a file that are not blank, or its words. A line of any length cannot exhaust the
 * heap.
 */
public final class TextLines implements Closeable {
  /** Over five times what an elevdump needs for a node of a whole page. */
  public static final int MAX_LINE_CHARS = 1 << 21;

  private static final int MAX_WORD_CHARS = 400;
  private static final int HEAD_CHARS = 8192;

  private final Path file;
  private final Reader in;
  private final char[] buffer = new char[8192];
  private final StringBuilder line = new StringBuilder();
  private int position;
  private int limit;
  private int previous;
  private long lineEnds;
  private long number;

  public TextLines(Path file) throws IOException {
    this.file = file;
    // Despite its name, this reads any text: as its byte-order mark says, and otherwise as UTF-8.
    this.in = XmlStreamReader.builder().setPath(file).get();
  }

  /** The first few thousand characters. */
  public static String head(Path file) throws IOException {
    try (TextLines lines = new TextLines(file)) {
      char[] head = new char[HEAD_CHARS];
      return new String(head, 0, IOUtils.read(lines.in, head));
    }
  }

  /** The next word, or null at the end. Blanks, semicolons and quotes part words. */
  public @Nullable String word() throws IOException {
    line.setLength(0);
    for (int c = read(); c >= 0; c = read()) {
      if (c > ' ' && c != ';' && c != '"' && c != '\u00a0') {
        number = lineEnds + 1;
        if (line.append((char) c).length() > MAX_WORD_CHARS) {
          throw error(
              "a word passes the limit of "
                  + MAX_WORD_CHARS
                  + " characters; values need spaces between them");
        }
      } else if (!line.isEmpty()) {
        break;
      }
    }
    return line.isEmpty() ? null : line.toString();
  }

  /** Returns at most {@code maxChars} of the next line, or null at the end. */
  public @Nullable String next(int maxChars) throws IOException {
    line.setLength(0);
    for (int c = read(); c >= 0 && line.length() < maxChars; c = read()) {
      if (c == '\r' || c == '\n') {
        if (!line.isEmpty()) {
          break;
        }
      } else {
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
    int c = position < limit ? buffer[position++] : -1;
    if (c == '\r' || (c == '\n' && previous != '\r')) {
      lineEnds++;
    }
    previous = c;
    return c;
  }

  /** An error in the line that was returned last. */
  public IOException error(String problem) {
    return new FileException(file + ", line " + Math.max(1, number) + ": " + problem, null);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
