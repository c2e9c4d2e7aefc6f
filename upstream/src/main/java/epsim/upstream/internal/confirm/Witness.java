package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.internal.trace.Trace;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.plan.Plan;

/**
 * A failing run of the model, for the library to follow.
 *
 * @param finding with all its stacks
 * @param watch the cheapest that can show such a failure
 */
record Witness(Finding finding, Plan plan, Watch watch) {
    static Witness of(Finding.Signature signature, Trace trace, Plan plan, Library library) {
        Finding finding = trace.outcome().findings().stream()
                .filter(each -> each.signature().equals(signature))
                .findFirst()
                .orElseThrow();
        return new Witness(finding, plan, watchFor(finding, trace, library));
    }

    private static Watch watchFor(Finding finding, Trace trace, Library library) {
        if (finding.kind() == Finding.Kind.LEAK) {
            return library.hasAsan() || library.functions().isEmpty() ? Watch.LEAKS : Watch.FENCED;
        }
        if (finding.kind() == Finding.Kind.OUT_OF_BOUNDS || Sameness.isOfApplicationMemory(finding)) {
            return Watch.MEMORY;
        }
        return followsDamage(finding, trace) ? Watch.PLAIN : Watch.FENCED;
    }

    /** Whether it comes after a memory error that went unnoticed, and so is only seen without a checker. */
    static boolean followsDamage(Finding finding, Trace trace) {
        return survivesDamage(trace) && finding.kind() != Finding.Kind.USE_AFTER_FREE;
    }

    static boolean survivesDamage(Trace trace) {
        return trace.schedule().memory() == Options.Memory.GLIBC
                && trace.outcome().brokenInvariant().isPresent();
    }

    ModelFailure failure() {
        return new ModelFailure(finding, plan.callsOf(finding.thread()));
    }
}
