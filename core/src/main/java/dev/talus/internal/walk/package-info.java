/** Upright bodies that walk over the terrain and through the town, and footprints that land. */
@NullMarked
package dev.talus.internal.walk;

import org.jspecify.annotations.NullMarked;
