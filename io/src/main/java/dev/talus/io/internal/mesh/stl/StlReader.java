package dev.talus.io.internal.mesh.stl;

import dev.talus.io.internal.mesh.model.MeshBuilder;
import dev.talus.io.internal.text.TextLines;
import dev.talus.io.internal.text.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/**
 * Reads an STL file. The order of a facet's corners gives its front, and its normal is not used.
 */
public final class StlReader {
  private static final int HEADER_BYTES = 84;
  private static final int FACET_BYTES = 50;

  private record Corner(double x, double y, double z) {}

  private final MeshBuilder mesh;

  /** The format repeats a vertex for each facet around it. */
  private final Map<Corner, Integer> vertices = new HashMap<>();

  private StlReader(MeshBuilder mesh) {
    this.mesh = mesh;
  }

  public static void read(Path file, MeshBuilder mesh) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      ByteBuffer header =
          ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
      long facets =
          header.limit() < HEADER_BYTES
              ? -1
              : Integer.toUnsignedLong(header.getInt(HEADER_BYTES - 4));
      // Many binary files also start with "solid". Text read as a count is far past any real
      // length.
      if (facets >= 0
          && facets <= MeshBuilder.MAX_COUNT
          && HEADER_BYTES + facets * FACET_BYTES <= Files.size(file)) {
        new StlReader(mesh).readBinary(in, facets);
      } else if (TextLines.head(file).matches("(?is)\\s*solid[^\\x00]*")) {
        new StlReader(mesh).readText(file);
      } else {
        throw new IOException(
            file
                + " is cut short, has over "
                + MeshBuilder.MAX_COUNT
                + " triangles, or is no STL file");
      }
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private void readBinary(InputStream in, long facets) throws IOException {
    ByteBuffer facet = ByteBuffer.allocate(FACET_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    int[] corners = new int[3];
    for (long n = 0; n < facets; n++) {
      IOUtils.readFully(in, facet.array());
      facet.position(3 * Float.BYTES);
      Arrays.setAll(corners, _ -> vertex(facet.getFloat(), facet.getFloat(), facet.getFloat()));
      mesh.triangle(corners[0], corners[1], corners[2], 0);
    }
  }

  private void readText(Path file) throws IOException {
    try (TextLines lines = new TextLines(file)) {
      List<Integer> corners = new ArrayList<>();
      boolean inLoop = false;
      boolean ended = false;
      try {
        for (String word; (word = lines.word()) != null; ) {
          switch (word.toLowerCase(Locale.ROOT)) {
            case "loop" -> inLoop = true;
            case "vertex" -> {
              // Outside a loop it is part of a solid's name.
              if (inLoop) {
                corners.add(vertex(number(lines), number(lines), number(lines)));
              }
            }
            case "endloop" -> {
              if (corners.size() != 3) {
                throw lines.error("a facet needs three vertices, not " + corners.size());
              }
              mesh.triangle(corners.get(0), corners.get(1), corners.get(2), 0);
              corners.clear();
              inLoop = false;
              ended = false;
            }
            case "endsolid", "end" -> ended = true;
            default -> {}
          }
        }
      } catch (IllegalArgumentException e) {
        throw lines.error(String.valueOf(e.getMessage()));
      }
      if (!ended || !corners.isEmpty()) {
        throw lines.error("the file ends without endsolid; is it cut short?");
      }
    }
  }

  private static double number(TextLines lines) throws IOException {
    return Words.number(
        "a coordinate", Objects.requireNonNullElse(lines.word(), "").replace(',', '.'));
  }

  private int vertex(double x, double y, double z) {
    return vertices.computeIfAbsent(
        new Corner(x + 0.0, y + 0.0, z + 0.0),
        _ -> {
          mesh.vertex(new double[] {x, y, z});
          return mesh.vertexCount() - 1;
        });
  }
}
