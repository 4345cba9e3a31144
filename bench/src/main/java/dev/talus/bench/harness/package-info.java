/** Times benchmarks in alternating rounds, and prints tables, targets and the chart. */
@NullMarked
package dev.talus.bench.harness;

import org.jspecify.annotations.NullMarked;
