/** Joins tiles, fills voids, resamples and reprojects, in a file and not in the heap. */
@NullMarked
package dev.talus.io.internal.terrain.prepare;

import org.jspecify.annotations.NullMarked;
