/** The patch tables and OpenSimulator's terrain table, over plain JDBC. See docs/sql.md. */
@NullMarked
package dev.talus.io.internal.sql;

import org.jspecify.annotations.NullMarked;
