/** Wavefront OBJ files. */
@NullMarked
package dev.talus.io.internal.mesh.obj;

import org.jspecify.annotations.NullMarked;
