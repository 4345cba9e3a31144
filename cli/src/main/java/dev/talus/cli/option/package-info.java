/** Options that several commands share, and the values that they take. */
@NullMarked
package dev.talus.cli.option;

import org.jspecify.annotations.NullMarked;
