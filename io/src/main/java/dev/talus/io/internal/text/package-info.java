/** Text that is read from files, and the messages that are written about them. */
@NullMarked
package dev.talus.io.internal.text;

import org.jspecify.annotations.NullMarked;
