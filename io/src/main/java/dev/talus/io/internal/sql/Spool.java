package dev.talus.io.internal.sql;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes on their way between a database and a world, so that neither waits for the other. The first
 * MiB stays on the heap. More goes to a temporary file, which a killed process does not leave
 * behind.
 */
public final class Spool extends OutputStream {
  private static final int HEAP_BYTES = 1 << 20;

  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private @Nullable FileChannel file;
  private long size;

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    buffer.write(bytes, offset, length);
    size += length;
    if (buffer.size() > HEAP_BYTES) {
      spill();
    }
  }

  private FileChannel spill() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(Files.createTempFile("talus-sql", null), READ, WRITE, DELETE_ON_CLOSE);
    }
    buffer.writeTo(Channels.newOutputStream(file));
    buffer.reset();
    return file;
  }

  void clear() throws IOException {
    buffer.reset();
    size = 0;
    if (file != null) {
      file.truncate(0);
    }
  }

  public long size() {
    return size;
  }

  /** Reads from the start. This ends the writing, and any earlier reading. */
  public InputStream read() throws IOException {
    return file == null
        ? new ByteArrayInputStream(buffer.toByteArray())
        : new BufferedInputStream(
            CloseShieldInputStream.wrap(Channels.newInputStream(spill().position(0))));
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
