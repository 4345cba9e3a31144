/** One class for each subcommand of {@code talus}, with its helpers. */
@NullMarked
package dev.talus.cli.command;

import org.jspecify.annotations.NullMarked;
