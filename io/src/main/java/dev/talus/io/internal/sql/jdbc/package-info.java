/** Connections, transactions and time limits, over plain JDBC. */
@NullMarked
package dev.talus.io.internal.sql.jdbc;

import org.jspecify.annotations.NullMarked;
