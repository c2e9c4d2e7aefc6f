package epsim.core.internal.prove;

import epsim.core.internal.schedule.SimLock;
import org.jspecify.annotations.Nullable;

/**
 * A place inside a step where a thread could lose the processor, named so that it holds across runs.
 *
 * @param afterUse whether the step has already used a shared object
 * @param before the field that the thread is about to access or the name of the lock that it is about to release
 */
record Gap(boolean afterUse, @Nullable Object before) {
    static Gap of(boolean afterUse, @Nullable Object target) {
        return new Gap(afterUse, target instanceof SimLock lock ? lock.name() : target);
    }
}
