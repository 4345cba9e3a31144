package dev.talus.io.internal.terrain;

import java.io.IOException;
import java.io.OutputStream;

/** Writes one format, or refuses what it cannot hold. */
public interface TerrainWriter {
  void write(TerrainOutput output, OutputStream out) throws IOException;
}
