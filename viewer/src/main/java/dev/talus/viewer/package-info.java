/** The web page and the server of talus view. */
@NullMarked
package dev.talus.viewer;

import org.jspecify.annotations.NullMarked;
