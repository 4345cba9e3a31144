/** The patch tables, and pushing and following them. See docs/internals/sql.md. */
@NullMarked
package dev.talus.io.internal.sql;

import org.jspecify.annotations.NullMarked;
