/** Rays against the terrain and the town, and the height bounds that let them skip ahead. */
@NullMarked
package dev.talus.internal.ray;

import org.jspecify.annotations.NullMarked;
