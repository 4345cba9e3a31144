/** What lets a query skip most of the terrain: flat and tilted bounds on its heights. */
@NullMarked
package dev.talus.internal.index.terrain;

import org.jspecify.annotations.NullMarked;
