/** Reads lists of points and rays, and writes them back with answers. */
@NullMarked
package dev.talus.cli.table;

import org.jspecify.annotations.NullMarked;
