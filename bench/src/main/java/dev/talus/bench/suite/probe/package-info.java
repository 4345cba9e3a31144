/** Benchmarks of ground probes and of indexing a town. */
@NullMarked
package dev.talus.bench.suite.probe;

import org.jspecify.annotations.NullMarked;
