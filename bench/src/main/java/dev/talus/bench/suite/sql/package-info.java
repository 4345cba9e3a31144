/** Benchmarks of the SQL tables. */
@NullMarked
package dev.talus.bench.suite.sql;

import org.jspecify.annotations.NullMarked;
