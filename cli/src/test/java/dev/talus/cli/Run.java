package dev.talus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.cli.console.Streams;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What one command printed and returned. */
record Run(int code, String out, String err) {
  static Run talus(Object... args) {
    return piped("", args);
  }

  static Run piped(String input, Object... args) {
    return piped(input.getBytes(UTF_8), args);
  }

  static Run piped(byte[] input, Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Streams streams = new Streams(new ByteArrayInputStream(input), out, new PrintWriter(err, true));
    int code = Main.run(streams, Arrays.stream(args).map(Object::toString).toArray(String[]::new));
    return new Run(code, out.toString(), err.toString());
  }

  String succeeded() {
    assertThat(code).as(err).isZero();
    return out;
  }

  void failed(int expectedCode, String... words) {
    assertThat(code).as(err).isEqualTo(expectedCode);
    assertThat(err)
        .hasLineCount(1)
        .startsWith("talus: ")
        .contains(words)
        .doesNotContain("Exception");
  }
}
