package dev.talus.cli.table;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import dev.talus.io.Geolocation;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The table that a command answers, and the world that it asks. */
public final class QueryInputs {
  private static final int MARK_BYTES = 3;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      defaultValue = "-",
      description = "The table. Default: standard input.")
  private Path file;

  @Option(
      names = "--encoding",
      paramLabel = "E",
      converter = Encoding.class,
      description = "Of a table without a byte-order mark, such as windows-1252. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  static final class Encoding implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException _) {
        throw new TypeConversionException("'" + name + "' is not an encoding such as windows-1252");
      }
    }
  }

  public World openWorld() {
    return World.openReadOnly(world);
  }

  String tableName() {
    return isPiped() ? "standard input" : file.toString();
  }

  InputStream openTable(Streams streams) throws IOException {
    if (isPiped()) {
      return streams.in();
    }
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a directory, not a table");
    }
    return Files.newInputStream(file);
  }

  Reader decode(InputStream in) throws IOException {
    // The library's own readers would wait for more than a short first row.
    InputStream buffered = new BufferedInputStream(in);
    buffered.mark(MARK_BYTES);
    ByteOrderMark mark =
        BOMInputStream.builder()
            .setInputStream(buffered)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()
            .getBOM();
    buffered.reset();
    buffered.skipNBytes(mark == null ? 0 : mark.length());
    return new InputStreamReader(
        buffered, mark == null ? encoding : Charset.forName(mark.getCharsetName()));
  }

  /** For a table of longitudes and latitudes. */
  Geolocation geolocation() throws IOException {
    try (World open = openWorld();
        Snapshot now = open.snapshot()) {
      return Geolocation.of(now)
          .orElseThrow(
              () ->
                  new IOException(
                      "%s has longitudes and latitudes, but %s has no place on Earth: import its map again, with --crs if the map names no coordinate system"
                          .formatted(tableName(), world)));
    }
  }

  private boolean isPiped() {
    return file.toString().equals("-");
  }
}
