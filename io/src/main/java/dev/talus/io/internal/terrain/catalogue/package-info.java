/** Tells which terrain format a file has, and finds its reader and its writer. */
@NullMarked
package dev.talus.io.internal.terrain.catalogue;

import org.jspecify.annotations.NullMarked;
