/** The commands that place, move and remove meshes. */
@NullMarked
package dev.talus.cli.command.town;

import org.jspecify.annotations.NullMarked;
