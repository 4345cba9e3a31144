/** glTF 2 files, as text and as GLB. */
@NullMarked
package dev.talus.io.internal.mesh.gltf;

import org.jspecify.annotations.NullMarked;
