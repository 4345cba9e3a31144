/** Sweeps and contacts of spheres, capsules and boxes, and the nearest surface to a point. */
@NullMarked
package dev.talus.internal.sweep;

import org.jspecify.annotations.NullMarked;
