package dev.talus.proptest.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks a slow test that has no short form, mostly because it starts JVMs or servers. {@code mvn
 * verify} leaves it out, and {@code mvn test -Pcampaigns} runs it.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag("campaign")
@Tag("campaign-only")
@net.jqwik.api.Tag("campaign")
@net.jqwik.api.Tag("campaign-only")
public @interface CampaignOnly {}
