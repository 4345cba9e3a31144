package dev.talus.cli.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Objects;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Unlike {@code System.out} it reports a full disk, and tells that from a pipe into head. */
public final class StandardOutput extends ProxyOutputStream {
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
    throw Objects.equals(e.getMessage(), "Broken pipe") ? new ReaderGone() : e;
  }
}
