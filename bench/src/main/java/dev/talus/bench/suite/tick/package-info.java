/** What a world that changes costs a simulator's tick. */
@NullMarked
package dev.talus.bench.suite.tick;

import org.jspecify.annotations.NullMarked;
