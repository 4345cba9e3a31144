/** Esri ASCII grids. */
@NullMarked
package dev.talus.io.internal.terrain.asc;

import org.jspecify.annotations.NullMarked;
