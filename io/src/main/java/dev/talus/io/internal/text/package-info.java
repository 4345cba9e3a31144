/** Lines, words and numbers, as files and messages spell them. */
@NullMarked
package dev.talus.io.internal.text;

import org.jspecify.annotations.NullMarked;
