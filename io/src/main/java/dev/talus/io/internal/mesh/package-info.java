/** Chooses the reader or the writer of a mesh file. */
@NullMarked
package dev.talus.io.internal.mesh;

import org.jspecify.annotations.NullMarked;
