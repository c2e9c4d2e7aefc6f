package epsim.core.internal.memory;

import epsim.core.BrokenInvariant;
import epsim.core.internal.state.RunFindings;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.TraceAction;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the damage that a run survived and that best explains a later failure. */
final class Invariants {
    private final Store store;
    private final RunFindings findings;
    private @Nullable BrokenInvariant firstDamage;
    private @Nullable BrokenInvariant firstFreeSlotWrite;
    private @Nullable BrokenInvariant firstFreeSlotRead;

    Invariants(Store store, RunFindings findings) {
        this.store = store;
        this.findings = findings;
    }

    /** A mere read of a free slot is too common to be blamed for a failure. */
    Optional<BrokenInvariant> first(boolean runFailed) {
        BrokenInvariant damage = firstDamage != null ? firstDamage : firstFreeSlotWrite;
        return Optional.ofNullable(damage != null || runFailed ? damage : firstFreeSlotRead);
    }

    /** Damage to a list or to memory. {@code message} is evaluated only if it is needed. */
    void damage(String rule, String subject, long address, Supplier<String> message) {
        if (firstDamage == null || store.listener().explains()) {
            BrokenInvariant invariant = describe(rule, subject, message);
            store.listener().didHere(new TraceAction.Broke(invariant, address));
            if (firstDamage == null) {
                firstDamage = invariant;
            }
        }
    }

    /** Damage that is known only now to have been done. */
    void damage(BrokenInvariant invariant) {
        if (firstDamage == null) {
            firstDamage = invariant;
            store.listener().blamed(invariant);
        }
    }

    /** A free slot of a live pool was touched. Correct code reads one at times, just after releasing it. */
    void freeSlotTouched(BadAccess access, Supplier<String> message) {
        boolean isFirst = access.write() ? firstFreeSlotWrite == null : firstFreeSlotRead == null;
        if (isFirst || store.listener().explains()) {
            BrokenInvariant invariant = describe(BrokenInvariant.FREE_SLOT_TOUCHED, access.subject(), message);
            store.listener().didHere(new TraceAction.Broke(invariant, access.address()));
            if (isFirst && access.write()) {
                firstFreeSlotWrite = invariant;
            } else if (isFirst) {
                firstFreeSlotRead = invariant;
            }
        }
    }

    BrokenInvariant describe(String rule, String subject, Supplier<String> message) {
        return new BrokenInvariant(
                rule + ": " + subject,
                message.get(),
                findings.actorName(),
                store.listener().explains() ? findings.stack() : List.of());
    }
}
