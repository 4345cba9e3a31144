package dev.talus.cli.console;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** Results go to {@code out}; notes and failures to {@code err}. */
public record Streams(InputStream in, Writer out, PrintWriter err) {

  /** A complaint about the arguments may quote a database's URL. */
  private static final Pattern PASSWORD =
      Pattern.compile(
          "(?i)(?<=password=|pwd=)[^&]*|(?<=--password', ').*|(?<=//)[^\\s/]*:\\S*(?=@)");

  /** Prints one line, even if the text quotes a file's line ends or escape codes. */
  public void note(String text) {
    err.println("talus: " + PASSWORD.matcher(text.replaceAll("\\p{Cc}+", " ")).replaceAll("***"));
  }

  public void line(String text) throws IOException {
    out.write(text + "\n");
    out.flush();
  }
}
