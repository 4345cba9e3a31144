/** What a command prints: results, notes and progress. */
@NullMarked
package dev.talus.cli.console;

import org.jspecify.annotations.NullMarked;
