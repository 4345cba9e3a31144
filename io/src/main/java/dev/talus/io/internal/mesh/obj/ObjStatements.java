package dev.talus.io.internal.mesh.obj;

import dev.talus.io.internal.text.TextLines;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** The statements of an OBJ file as words, without comments and with continued lines joined. */
final class ObjStatements implements Closeable {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private final TextLines lines;
  private String[] words = {};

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

  IOException error(String problem) {
    return lines.error(problem);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
