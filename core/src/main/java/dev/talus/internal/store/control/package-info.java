/** The control file: a world's header, and the records that commit its revisions. */
@NullMarked
package dev.talus.internal.store.control;

import org.jspecify.annotations.NullMarked;
