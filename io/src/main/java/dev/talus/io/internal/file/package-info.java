/** Finding files, and writing them whole or not at all. */
@NullMarked
package dev.talus.io.internal.file;

import org.jspecify.annotations.NullMarked;
