/** Benchmarks of sweeps and contacts. */
@NullMarked
package dev.talus.bench.suite.sweep;

import org.jspecify.annotations.NullMarked;
