/** One reader or writer for each format, and what they share. */
@NullMarked
package dev.talus.io.internal;

import org.jspecify.annotations.NullMarked;
