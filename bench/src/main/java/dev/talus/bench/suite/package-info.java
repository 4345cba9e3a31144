/** The JMH benchmarks and the rows that they fill. The larger subjects have a package each. */
@NullMarked
package dev.talus.bench.suite;

import org.jspecify.annotations.NullMarked;
