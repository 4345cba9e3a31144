/** The HTTP server and its guards. It knows nothing of worlds. */
@NullMarked
package dev.talus.viewer.internal.http;

import org.jspecify.annotations.NullMarked;
