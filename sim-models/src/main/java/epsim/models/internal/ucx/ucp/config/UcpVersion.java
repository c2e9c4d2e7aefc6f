package epsim.models.internal.ucx.ucp.config;

import epsim.models.Build;
import java.util.Set;

/** Which upstream code a run follows. */
public record UcpVersion(Generation generation, Set<UcpFix> fixes) {
    /** The rewrites of error handling and forced close. */
    enum Generation {
        /** A failed lane stays in its endpoint as a stub, and a forced close is a flush that cancels. */
        IN_PLACE,
        /** Lanes are taken out of the endpoint and discarded, after a failure from a one-shot callback. */
        DEFERRED,
        /** The transport's error handler discards the lanes itself. */
        IMMEDIATE
    }

    public static UcpVersion of(Build build) {
        Generation generation = switch (build.generation()) {
            case "in-place" -> Generation.IN_PLACE;
            case "deferred" -> Generation.DEFERRED;
            default -> Generation.IMMEDIATE;
        };
        return new UcpVersion(generation, UcpFix.SWITCHES.in(build));
    }

    public boolean has(UcpFix fix) {
        return fixes.contains(fix);
    }

    public boolean inPlace() {
        return generation == Generation.IN_PLACE;
    }

    public boolean immediate() {
        return generation == Generation.IMMEDIATE;
    }
}
