/** Keeps a Recast navigation mesh in step with a world. */
@NullMarked
package dev.talus.recast;

import org.jspecify.annotations.NullMarked;
