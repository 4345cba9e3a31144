/** Transforms, boxes and the tests on triangles. Each exists once, with one tolerance. */
@NullMarked
package dev.talus.internal.geometry;

import org.jspecify.annotations.NullMarked;
