package epsim.core.internal.prove;

import java.util.Set;

/**
 * What a step does between two {@linkplain Gap gaps}.
 *
 * @param gap the one before it
 * @param contends whether it is known to conflict with another actor, whatever its uses are
 * @param enables whether it makes an event or a thread, which could go before the rest of the step
 */
record Stretch(Gap gap, Set<Use> uses, boolean contends, boolean enables) {}
