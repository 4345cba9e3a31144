/** Loads a private copy of Chronicle Map, which needs no JVM flags and leaves the host alone. */
@NullMarked
package dev.talus.internal.store.map.loader;

import org.jspecify.annotations.NullMarked;
