/** A world's files, and the protocol by which processes share them. See docs/internals/store.md. */
@NullMarked
package dev.talus.internal.store;

import org.jspecify.annotations.NullMarked;
