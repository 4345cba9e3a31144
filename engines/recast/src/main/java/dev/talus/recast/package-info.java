/**
 * Keeps a Recast navigation mesh in step with a world. Start at {@link
 * dev.talus.recast.Navigation}.
 */
@NullMarked
package dev.talus.recast;

import org.jspecify.annotations.NullMarked;
