/** The {@code talus} command. Its arguments are its interface; these classes are not. */
@NullMarked
package dev.talus.cli;

import org.jspecify.annotations.NullMarked;
