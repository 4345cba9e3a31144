/** Queries on the layouts that engines hold, beside parallel arrays. */
@NullMarked
package dev.talus.bench.suite.view;

import org.jspecify.annotations.NullMarked;
