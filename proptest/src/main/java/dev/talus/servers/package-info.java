/** Throwaway database servers, for the tests and the benchmarks. */
@NullMarked
package dev.talus.servers;

import org.jspecify.annotations.NullMarked;
