package dev.talus.io.internal.terrain.raw;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;

/** Reads the chunks before a Terragen file's heights. They have tags, and no lengths. */
public final class TerragenReader {
  public static final String SIGNATURE = "TERRAGENTERRAIN ";

  private static final int MAX_HEADER_BYTES = 4096;

  private TerragenReader() {}

  public static TerrainReader open(TerrainInput input) throws IOException {
    ByteBuffer header;
    try (InputStream in = input.open()) {
      header = ByteBuffer.wrap(in.readNBytes(MAX_HEADER_BYTES)).order(LITTLE_ENDIAN);
    }
    if (!new String(header.array(), ISO_8859_1).startsWith(SIGNATURE)) {
      throw input.refusal("does not start with \"TERRAGENTERRAIN\", so it is no Terragen terrain");
    }
    header.position(SIGNATURE.length());
    int side = 0;
    int columns = 0;
    int rows = 0;
    while (header.remaining() >= 8) {
      String tag = new String(header.array(), header.position(), 4, ISO_8859_1);
      int at = header.position() + 4;
      header.position(at + 4);
      switch (tag) {
        case "SIZE" -> side = header.getChar(at) + 1;
        case "XPTS" -> columns = header.getChar(at);
        case "YPTS" -> rows = header.getChar(at);
        case "SCAL" -> {
          if (header.remaining() >= 8) {
            noteUnits(input, header.getFloat(at), header.getFloat(at + 8));
            header.position(at + 12);
          }
        }
        case "ALTW" -> {
          Grid grid =
              TerrainInput.openSim(
                  input.grid(columns > 0 ? columns : side, rows > 0 ? rows : side));
          return heights(input, grid, header.getShort(at), header.getShort(at + 2), at + 4);
        }
        default -> {}
      }
    }
    throw input.refusal("has no heights (no ALTW chunk): it is damaged or cut short");
  }

  private static void noteUnits(TerrainInput input, float across, float up) {
    if (across != 1 || up != 1) {
      input.note(
          "the file's units are kept, as OpenSimulator keeps them; for the metres that its SCAL chunk states, give "
              + Hint.both(Hint.of(Setting.CELL, across), Hint.of(Setting.SCALE, up)));
    }
  }

  private static TerrainReader heights(
      TerrainInput input, Grid grid, int scale, int base, int start) throws IOException {
    Size size = new Size(grid.columns(), grid.rows());
    if (Files.size(input.file()) < start + size.samples() * Short.BYTES) {
      throw input.refusal("is cut short: it claims %s samples".formatted(size));
    }
    Scaling scaling = scaling(scale, base);
    SampleLayout layout =
        new SampleLayout(Short.BYTES, LITTLE_ENDIAN, (row, at) -> scaling.apply(row.getShort(at)));
    return new RawReader(input, grid, layout, false, start);
  }

  static Scaling scaling(int scale, int base) {
    return new Scaling(scale / 65536.0, base);
  }
}
