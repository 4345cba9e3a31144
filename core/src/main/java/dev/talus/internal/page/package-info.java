/** What a page holds, how a grid is cut into pages, and where each page is. Knows no files. */
@NullMarked
package dev.talus.internal.page;

import org.jspecify.annotations.NullMarked;
