package dev.talus.proptest.support;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** How much a {@link Campaign} does in this run, and from which seed. */
public final class Effort {
  private static final boolean LONG_FORM = Boolean.getBoolean("talus.campaign");
  private static final int TRIES_FACTOR = Integer.getInteger("talus.triesFactor", size(1, 4));
  private static final String SEED = "talus.seed";

  private Effort() {}

  /** The first in {@code mvn verify}, and the second in a campaign. */
  public static int size(int shortForm, int longForm) {
    return LONG_FORM ? longForm : shortForm;
  }

  /** The system property {@code talus.seed}, or 1. */
  public static long seed() {
    return Long.parseLong(System.getProperty(SEED, "1"));
  }

  /** Multiplies a property's tries, and replaces its seed if the run was given one. */
  public static final class MoreTries implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) {
      PropertyAttributes attributes = context.attributes();
      attributes
          .tries()
          .filter(tries -> tries > 1) // An example is a property of one try.
          .ifPresent(tries -> attributes.setTries(tries * TRIES_FACTOR));
      if (System.getProperty(SEED) != null) {
        attributes.setSeed(Long.toString(seed()));
      }
      return property.execute();
    }
  }
}
