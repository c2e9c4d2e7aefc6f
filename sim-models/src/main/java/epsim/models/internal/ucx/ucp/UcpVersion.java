package epsim.models.internal.ucx.ucp;

import epsim.models.Build;

/** Which upstream code a run follows. The booleans are the catalogue's entries. */
record UcpVersion(
        Generation generation,
        boolean flushErrorCompletes,
        boolean workerFlushVisitsEndpoints,
        boolean filterFreesErrorArgument,
        boolean flushCursorHoldsReference,
        boolean tcpDestroyCompletesPuts,
        boolean discardDestroysLater,
        boolean dispatchStops,
        boolean listedUntilDestroyed) {

    /** The rewrites of error handling and forced close. */
    enum Generation {
        /** A failed lane stays in its endpoint as a stub, and a forced close is a flush that cancels. */
        IN_PLACE,
        /** Lanes are taken out of the endpoint and discarded, after a failure from a one-shot callback. */
        DEFERRED,
        /** The transport's error handler discards the lanes itself. */
        IMMEDIATE
    }

    static UcpVersion of(Build build) {
        Generation generation = switch (build.generation()) {
            case "in-place" -> Generation.IN_PLACE;
            case "deferred" -> Generation.DEFERRED;
            default -> Generation.IMMEDIATE;
        };
        return new UcpVersion(
                generation,
                build.has("ucp-flush-peer-failure-hang"),
                build.has("worker-flush-visits-endpoints"),
                build.has("ucp-err-arg-leak"),
                build.has("ucp-worker-flush-freed-ep"),
                build.has("tcp-destroy-completes-puts"),
                build.has("discard-destroys-later"),
                build.has("uct-pending-dispatch-spin"),
                build.has("ep-listed-until-destroyed"));
    }

    boolean inPlace() {
        return generation == Generation.IN_PLACE;
    }

    boolean immediate() {
        return generation == Generation.IMMEDIATE;
    }
}
