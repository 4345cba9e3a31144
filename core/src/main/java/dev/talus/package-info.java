/**
 * Terrain that processes share while it is being edited, and that answers ground queries in
 * batches. Start at {@link dev.talus.World}.
 *
 * <p>Lengths are metres; x is east, y north and z up. No ground is always NaN. No argument may be
 * null.
 */
@NullMarked
package dev.talus;

import org.jspecify.annotations.NullMarked;
