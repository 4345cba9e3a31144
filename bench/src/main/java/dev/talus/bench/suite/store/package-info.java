/** Benchmarks of edits and of sharing a world between processes. */
@NullMarked
package dev.talus.bench.suite.store;

import org.jspecify.annotations.NullMarked;
