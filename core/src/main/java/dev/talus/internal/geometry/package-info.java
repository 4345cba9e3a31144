/** Transforms, boxes and the tests on triangles, which all queries share. */
@NullMarked
package dev.talus.internal.geometry;

import org.jspecify.annotations.NullMarked;
