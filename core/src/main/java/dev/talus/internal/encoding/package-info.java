/**
 * The bytes that deltas and SQL tables have in common. All are little-endian, and released formats
 * hold them. Decoding bytes that are not such throws {@link java.lang.IllegalArgumentException}.
 */
@NullMarked
package dev.talus.internal.encoding;

import org.jspecify.annotations.NullMarked;
