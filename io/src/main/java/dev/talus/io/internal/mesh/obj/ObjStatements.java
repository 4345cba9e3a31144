package dev.talus.io.internal.mesh.obj;

import dev.talus.io.internal.text.Text;
import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The statements of an OBJ file that shape a mesh, tidied. A read never passes the end of one, so
 * the line is known when the library, which counts no lines, reports or refuses something.
 */
final class ObjStatements extends Reader {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** Nine digits cannot overflow. */
  private static final Pattern CORNER = Pattern.compile("-?\\d{1,9}");

  private final TextLines lines;
  private String[] words = {};
  private CharBuffer unread = CharBuffer.allocate(0);

  ObjStatements(Path file) throws IOException {
    lines = new TextLines(file);
  }

  /** Moves to the next statement, if there is one. */
  boolean advance() throws IOException {
    StringBuilder text = new StringBuilder();
    for (String line; (line = lines.next(TextLines.MAX_LINE_CHARS)) != null; ) {
      if (text.length() + line.length() >= TextLines.MAX_LINE_CHARS) {
        throw error("a statement may have only " + TextLines.MAX_LINE_CHARS + " characters");
      }
      // Some exporters call their materials "Material #25".
      int comment = line.startsWith("usemtl") ? -1 : line.indexOf('#');
      String content = (comment < 0 ? line : line.substring(0, comment)).strip();
      // Names and paths from Windows may end in a backslash, so only numbers are continued.
      boolean numbers =
          !text.isEmpty()
              || SPACES.split(content, 2)[0].equalsIgnoreCase("f")
              || content.startsWith("v");
      if (!numbers || !content.endsWith("\\")) {
        text.append(content.isEmpty() && text.isEmpty() ? "#" : content);
        break;
      }
      text.append(content, 0, content.length() - 1).append(' ');
    }
    words = SPACES.split(text.toString().strip(), -1);
    words[0] = words[0].toLowerCase(Locale.ROOT);
    return !text.isEmpty();
  }

  /** The statement's keyword in lower case, then its arguments. */
  String[] words() {
    return words;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    while (!unread.hasRemaining()) {
      if (!advance()) {
        return -1;
      }
      unread =
          CharBuffer.wrap(
              switch (words[0]) {
                case "v" -> String.join(" ", words) + "\n";
                // The library would join the next line to a name that ends in a backslash.
                case "usemtl" -> String.join(" ", words) + " .\n";
                case "f" -> faceWithoutTexturesAndNormals();
                default -> "";
              });
    }
    int count = Math.min(length, unread.remaining());
    unread.get(buffer, offset, count);
    return count;
  }

  private String faceWithoutTexturesAndNormals() {
    if (words.length < 4) {
      throw new IllegalArgumentException("a face needs three corners");
    }
    StringBuilder face = new StringBuilder("f");
    for (int n = 1; n < words.length; n++) {
      int slash = words[n].indexOf('/');
      String vertex = slash < 0 ? words[n] : words[n].substring(0, slash);
      if (!CORNER.matcher(vertex).matches() || Integer.parseInt(vertex) == 0) {
        throw new IllegalArgumentException(
            Text.quote(words[n]) + " is not the number of a vertex, counted from 1");
      }
      face.append(' ').append(vertex);
    }
    return face.append('\n').toString();
  }

  IOException error(String problem) {
    return lines.error(problem);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
