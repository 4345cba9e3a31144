/** STL meshes, binary and text. */
@NullMarked
package dev.talus.io.internal.mesh.stl;

import org.jspecify.annotations.NullMarked;
