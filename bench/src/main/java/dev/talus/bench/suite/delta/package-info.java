/** What it costs to keep a replica in step through deltas. */
@NullMarked
package dev.talus.bench.suite.delta;

import org.jspecify.annotations.NullMarked;
