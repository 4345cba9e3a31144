/** The page's edits, and their undo. */
@NullMarked
package dev.talus.viewer.internal.edit;

import org.jspecify.annotations.NullMarked;
