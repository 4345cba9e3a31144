/** Talus in the JVMs that programs are shipped in: without flags, as modules, and linked. */
@NullMarked
package dev.talus.proptest.shipping;

import org.jspecify.annotations.NullMarked;
