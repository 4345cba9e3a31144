/** What lets a query skip most of the world: height bounds, BVHs and face grids. */
@NullMarked
package dev.talus.internal.index;

import org.jspecify.annotations.NullMarked;
