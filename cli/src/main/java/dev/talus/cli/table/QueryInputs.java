package dev.talus.cli.table;

import dev.talus.World;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.XmlStreamReader;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The table that a command answers, and the world that it asks. */
public final class QueryInputs {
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
    // Despite its name, this reads any text, and lets a byte-order mark choose the encoding.
    return XmlStreamReader.builder().setInputStream(in).setCharset(encoding).get();
  }

  private boolean isPiped() {
    return file.toString().equals("-");
  }
}
