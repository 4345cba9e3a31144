/** The commands that follow, check, copy and compact a world's files. */
@NullMarked
package dev.talus.cli.command.store;

import org.jspecify.annotations.NullMarked;
