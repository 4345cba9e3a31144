/** Heights, normals and materials of one revision. */
@NullMarked
package dev.talus.internal.surface;

import org.jspecify.annotations.NullMarked;
