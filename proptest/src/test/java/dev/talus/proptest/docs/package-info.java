/** Holds the manual to what Talus does, and Talus to what released manuals promised. */
@NullMarked
package dev.talus.proptest.docs;

import org.jspecify.annotations.NullMarked;
