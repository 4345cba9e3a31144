/** What it costs to feed other engines, and to keep them in step with a world. */
@NullMarked
package dev.talus.bench.suite.engine;

import org.jspecify.annotations.NullMarked;
