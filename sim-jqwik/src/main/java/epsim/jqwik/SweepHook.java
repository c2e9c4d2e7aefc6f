package epsim.jqwik;

import com.google.common.primitives.Ints;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Does what {@link Sweep} promises. */
final class SweepHook implements AroundPropertyHook {
    private static final int JQWIK_DEFAULT_TRIES = 1000;

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
            throws Throwable {
        PropertyAttributes attributes = context.attributes();
        attributes.setTries(
                Ints.saturatedCast(SystemProperties.deepened(attributes.tries().orElse(JQWIK_DEFAULT_TRIES))));
        attributes.setSeed(attributes.seed().orElse(Long.toString(SystemProperties.seed())));
        attributes.setShrinking(attributes.shrinking().orElse(ShrinkingMode.FULL));
        return property.execute();
    }
}
