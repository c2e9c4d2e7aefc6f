package epsim.jqwik;

import epsim.core.internal.Runner;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;

/** Skips a property whose trials of fixes would take an hour on platform threads. */
final class NeedsContinuations implements SkipExecutionHook {
    @Override
    public SkipResult shouldBeSkipped(LifecycleContext context) {
        return Runner.hasContinuations() ? SkipResult.doNotSkip() : SkipResult.skip("it needs continuations");
    }
}
