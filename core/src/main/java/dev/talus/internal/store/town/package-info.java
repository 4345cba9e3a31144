/** The files of a town: its tables, its meshes and their indexes. */
@NullMarked
package dev.talus.internal.store.town;

import org.jspecify.annotations.NullMarked;
