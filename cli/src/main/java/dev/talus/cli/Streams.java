package dev.talus.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;

/** Results go to {@code out}; notes and failures to {@code err}. */
record Streams(InputStream in, Writer out, PrintWriter err) {

  /** Prints one line, even if the text quotes a file's line ends or escape codes. */
  void note(String text) {
    err.println("talus: " + text.replaceAll("\\p{Cc}+", " "));
  }

  void line(String text) throws IOException {
    out.write(text + "\n");
    out.flush();
  }
}
