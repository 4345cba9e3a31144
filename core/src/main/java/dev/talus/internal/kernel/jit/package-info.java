/** Has the JIT compile the vector kernels before any query runs them. */
@NullMarked
package dev.talus.internal.kernel.jit;

import org.jspecify.annotations.NullMarked;
