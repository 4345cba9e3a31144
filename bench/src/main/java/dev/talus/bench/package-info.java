/** JMH benchmarks of Talus beside its peers, and the report that compares them. */
@NullMarked
package dev.talus.bench;

import org.jspecify.annotations.NullMarked;
