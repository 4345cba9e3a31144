package dev.talus.io.internal.sql.opensim;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.Cursor;
import dev.talus.io.internal.sql.Spool;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Which snapshot a written-back blob holds, kept as the comment in its gzip header. Readers of gzip
 * skip a comment, and OpenSimulator's next save has none, so a stamp shows that there was no save.
 */
final class WriteBackStamp {
  private static final int HEADER_BYTES = 10;
  private static final int FLAGS_OFFSET = 3;
  private static final byte HAS_COMMENT = 16;
  private static final int MAX_BYTES = 80;
  private static final Pattern COMMENT =
      Pattern.compile("talus (\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}) (\\d{1,18})\0");

  private WriteBackStamp() {}

  /** A gzip stream with the stamp. Closing it leaves the spool open. */
  static OutputStream gzip(Spool blob, Cursor source) throws IOException {
    GzipParameters parameters = new GzipParameters();
    parameters.setComment("talus " + source.world() + " " + source.revision());
    parameters.setBufferSize(1 << 16);
    return new GzipCompressorOutputStream(CloseShieldOutputStream.wrap(blob), parameters);
  }

  /** Null if Talus did not write the blob, or did so before it stamped them. */
  static @Nullable Cursor in(Spool blob) throws IOException {
    byte[] head = blob.read().readNBytes(MAX_BYTES);
    if (head.length < HEADER_BYTES || head[FLAGS_OFFSET] != HAS_COMMENT) {
      return null;
    }
    Matcher words =
        COMMENT.matcher(new String(head, HEADER_BYTES, head.length - HEADER_BYTES, US_ASCII));
    return words.lookingAt()
        ? new Cursor(UUID.fromString(words.group(1)), Long.parseLong(words.group(2)))
        : null;
  }
}
