/** What Talus is compared with, each set up at its best and checked against Talus's answers. */
@NullMarked
package dev.talus.bench.peer;

import org.jspecify.annotations.NullMarked;
