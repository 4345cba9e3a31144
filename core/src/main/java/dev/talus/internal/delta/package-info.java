/** Writes, reads and applies deltas. {@code docs/internals/deltas.md} has their bytes. */
@NullMarked
package dev.talus.internal.delta;

import org.jspecify.annotations.NullMarked;
