/** Benchmarks of heights, normals and materials. */
@NullMarked
package dev.talus.bench.suite.height;

import org.jspecify.annotations.NullMarked;
