/** What lets a query skip most of the town: BVHs and face grids. */
@NullMarked
package dev.talus.internal.index;

import org.jspecify.annotations.NullMarked;
