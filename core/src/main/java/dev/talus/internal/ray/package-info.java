/** Raycasts and sight lines against the terrain and the town. */
@NullMarked
package dev.talus.internal.ray;

import org.jspecify.annotations.NullMarked;
