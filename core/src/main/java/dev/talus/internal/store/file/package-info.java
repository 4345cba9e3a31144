/** All that the store asks of the operating system: a folder's files, and locks on them. */
@NullMarked
package dev.talus.internal.store.file;

import org.jspecify.annotations.NullMarked;
