/** Meshes of the terrain within an error, and the pages around a viewer. Knows no files. */
@NullMarked
package dev.talus.internal.detail;

import org.jspecify.annotations.NullMarked;
