/** Coordinate systems and their units, and where a world lies in one. */
@NullMarked
package dev.talus.io.internal.geo;

import org.jspecify.annotations.NullMarked;
