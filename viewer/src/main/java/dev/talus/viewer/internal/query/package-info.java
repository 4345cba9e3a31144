/** What the page asks about a snapshot. */
@NullMarked
package dev.talus.viewer.internal.query;

import org.jspecify.annotations.NullMarked;
