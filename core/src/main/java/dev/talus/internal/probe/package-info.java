/** Ground probes: the level that something stands on, among terrain and town. */
@NullMarked
package dev.talus.internal.probe;

import org.jspecify.annotations.NullMarked;
