package dev.talus.proptest.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;
import org.junit.jupiter.api.Tag;

/**
 * Marks a test class that has a long form, which {@code mvn test -Pcampaigns} runs. Its properties
 * then make more tries, and its other tests take their sizes from {@link Effort}.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("campaign")
@net.jqwik.api.Tag("campaign")
@AddLifecycleHook(value = Effort.MoreTries.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public @interface Campaign {}
