/** Terrain files in and out of worlds. Start at {@link dev.talus.io.TerrainFiles}. */
@NullMarked
package dev.talus.io;

import org.jspecify.annotations.NullMarked;
