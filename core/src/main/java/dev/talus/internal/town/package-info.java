/** The model of a town: meshes and their placements. Knows no files and no indexes. */
@NullMarked
package dev.talus.internal.town;

import org.jspecify.annotations.NullMarked;
