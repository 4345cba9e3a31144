package dev.talus.io.internal.sql;

import java.util.List;

/**
 * What a job did.
 *
 * @param changed whether it changed its destination
 * @param version of the region in the patch tables, or 0 where they took no part
 * @param revision of the world
 */
public record Outcome(
    boolean changed, long version, long revision, long patches, List<String> notes) {}
