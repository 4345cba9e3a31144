/** Benchmarks of raycasts, sight lines and walking. */
@NullMarked
package dev.talus.bench.suite.ray;

import org.jspecify.annotations.NullMarked;
