/** One reader and one writer for each terrain format, and what they share. */
@NullMarked
package dev.talus.io.internal.terrain;

import org.jspecify.annotations.NullMarked;
