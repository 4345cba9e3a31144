/** The Chronicle Map files that hold a world's pages, and the table after each. */
@NullMarked
package dev.talus.internal.store.map;

import org.jspecify.annotations.NullMarked;
