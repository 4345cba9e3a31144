/** Benchmarks of importing and exporting terrain files. */
@NullMarked
package dev.talus.bench.suite.format;

import org.jspecify.annotations.NullMarked;
