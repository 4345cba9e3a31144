/** Scene files, which place meshes in a world. */
@NullMarked
package dev.talus.io.internal.scene;

import org.jspecify.annotations.NullMarked;
