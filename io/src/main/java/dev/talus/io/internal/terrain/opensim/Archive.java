package dev.talus.io.internal.terrain.opensim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.io.internal.terrain.TerrainInput;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** One pass over the files of a gzipped tar, which refuses to unpack without end. */
final class Archive implements Closeable {
  private static final long ALWAYS_ALLOWED_BYTES = 1L << 30;
  private static final int MAX_RATIO = 100;

  /** The tar library keeps long names and extended headers in memory, whatever their length. */
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private final TerrainInput input;
  private final long limit;
  private final TarArchiveInputStream tar;
  private final InputStream unpacked;
  private long position;
  private long allowed;
  private long size;

  Archive(TerrainInput input) throws IOException {
    this.input = input;
    this.limit = ALWAYS_ALLOWED_BYTES + MAX_RATIO * Files.size(input.file());
    InputStream packed = input.open();
    try {
      unpacked = new Counted(input.decode(() -> new GZIPInputStream(packed, 1 << 16)));
    } catch (IOException e) {
      packed.close();
      throw e;
    }
    tar = new TarArchiveInputStream(unpacked, UTF_8.name());
  }

  /** Moves to the next file and returns its name, or checks the checksum and returns null. */
  @Nullable String next() throws IOException {
    while (true) {
      allowed = position + size + MAX_HEADER_BYTES;
      TarArchiveEntry entry = tar.getNextEntry();
      if (entry == null) {
        unpacked.transferTo(OutputStream.nullOutputStream());
        return null;
      }
      size = entry.getSize();
      if (size > limit - position) {
        throw input.refusal(
            "unpacks to over %s bytes; the limit is 1 GiB and %s times its own size"
                .formatted(limit, MAX_RATIO));
      }
      allowed = position + size + MAX_HEADER_BYTES;
      if (entry.isFile() && !entry.isSparse()) {
        return entry.getName().replaceFirst("^\\./", "");
      }
    }
  }

  long size() {
    return size;
  }

  InputStream content() {
    return tar;
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }

  private final class Counted extends ProxyInputStream {
    Counted(InputStream in) {
      super(in);
    }

    @Override
    public long skip(long count) throws IOException {
      return IOUtils.skip(this, count);
    }

    @Override
    protected void afterRead(int count) throws IOException {
      position += Math.max(0, count);
      if (position > allowed) {
        throw input.refusal(
            "has over 1 MiB of tar headers or padding in one place, which is the limit");
      }
    }
  }
}
