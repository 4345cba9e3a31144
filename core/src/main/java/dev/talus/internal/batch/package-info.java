/** Views of callers' arrays, and pooled scratch space. */
@NullMarked
package dev.talus.internal.batch;

import org.jspecify.annotations.NullMarked;
