package dev.talus.io.internal.terrain.catalogue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.talus.io.internal.terrain.asc.AscReader;
import dev.talus.io.internal.terrain.elevdump.ElevdumpReader;
import dev.talus.io.internal.terrain.raw.TerragenReader;
import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The formats that show in a file's first bytes. */
enum Signature {
  PNG,
  BMP,
  TIFF,
  TERRAGEN,
  ELEVDUMP,
  ASC,
  NONE;

  static Signature of(Path file) throws IOException {
    String bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = new String(in.readNBytes(TerragenReader.SIGNATURE.length()), ISO_8859_1);
    }
    if (bytes.startsWith("\u0089PNG")) {
      return PNG;
    }
    if (bytes.matches("(?s)BM.{4}\0{4}.*")) {
      return BMP;
    }
    if (bytes.matches("(?s)(II[*+]\0|MM\0[*+]).*")) {
      return TIFF;
    }
    if (bytes.equals(TerragenReader.SIGNATURE)) {
      return TERRAGEN;
    }
    String text = TextLines.head(file);
    return ElevdumpReader.recognises(text) ? ELEVDUMP : AscReader.recognises(text) ? ASC : NONE;
  }
}
