package dev.talus.cli.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Unlike {@code System.out} it reports a full disk, and tells that from a pipe into head. */
public final class StandardOutput extends ProxyOutputStream {
  /** Java tells the cause only in the system's words. They are Unix's, Windows's and Wine's. */
  private static final Set<String> CLOSED_PIPE =
      Set.of(
          "Broken pipe",
          "The pipe is being closed",
          "The pipe has been ended",
          "No process is on the other end of the pipe",
          "Pipe not connected");

  private static final class ReaderGone extends IOException {
    private static final long serialVersionUID = 1;
  }

  public StandardOutput() {
    super(new FileOutputStream(FileDescriptor.out));
  }

  /** Whether a command stopped only because nobody reads its results any more. */
  public static boolean isReaderGone(@Nullable Throwable failure) {
    return failure != null && (failure instanceof ReaderGone || isReaderGone(failure.getCause()));
  }

  @Override
  protected void handleIOException(IOException e) throws IOException {
    throw CLOSED_PIPE.contains(String.valueOf(e.getMessage())) ? new ReaderGone() : e;
  }
}
