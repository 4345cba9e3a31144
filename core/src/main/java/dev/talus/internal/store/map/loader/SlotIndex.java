package dev.talus.internal.store.map.loader;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.OptionalLong;

/** An open Chronicle Map of pages, as it is seen from outside Chronicle's class loader. */
public interface SlotIndex extends Closeable {
  /** Opens maps. */
  interface Opener {
    /** Opens a file's map, or lays one out if the file is empty. */
    SlotIndex open(File file, int capacity) throws IOException;
  }

  /** Where the file's header ends, and the part that Chronicle changes begins. */
  long indexOffset();

  boolean contains(long key);

  /**
   * Adds a key, leaving its value's bytes as they are. Returns the value's offset in the file, or
   * nothing if the key was there already.
   */
  OptionalLong insert(long key);
}
