package dev.talus.cli.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IORunnable;

/** Text that may come through a pipe whose writer is waiting for answers. */
final class PipeReader extends BufferedReader {
  /** A writer that is only between two writes is back sooner. */
  private static final Duration PAUSE = Duration.ofMillis(20);

  private IORunnable beforeWaiting = () -> {};

  PipeReader(Reader in) {
    super(in);
  }

  /** Gives what to do whenever a read may have to wait. */
  void beforeWaiting(IORunnable action) {
    beforeWaiting = action;
  }

  /** Whether the writer has stopped for now. */
  boolean isQuiet() throws IOException {
    if (!ready()) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    return !ready();
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (!ready()) {
      beforeWaiting.run();
    }
    return super.read(buffer, offset, length);
  }
}
