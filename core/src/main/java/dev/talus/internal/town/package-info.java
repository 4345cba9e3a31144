/**
 * Meshes placed in a world, the index over their faces, and the probes that search it. Knows no
 * files.
 */
@NullMarked
package dev.talus.internal.town;

import org.jspecify.annotations.NullMarked;
