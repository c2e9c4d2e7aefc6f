package epsim.models.internal.libfabric.rxm;

import epsim.models.internal.catalogue.Switches;

/** The commits to {@code prov/rxm} that a build may lack. The catalogue says what each one changes. */
public enum RxmFix {
    RXM_CM_STALE_EVENT,
    RXM_UTIL_SRX,
    RXM_AUTO_PROGRESS_DATA,
    RXM_CLOSE_DRAINS_SEGMENTS,

    // This project's own fixes, which are in no release.
    CLOSE_LEAVES_CQS_FIRST,
    PROGRESS_WAITS_FOR_ENABLE,
    CLOSE_LEAVES_WAIT_OBJECTS,
    BUSY_CLOSE_CHANGES_NOTHING,
    SRX_CLOSED_ONCE,
    INSERT_LOCKS_ENDPOINTS,
    CLOSE_ENDS_RENDEZVOUS,
    RENDEZVOUS_CHECKS_CONNECTION,
    CLOSE_DROPS_REQUESTS,
    CLOSE_REPORTS_NOTHING;

    public static final Switches<RxmFix> SWITCHES = new Switches<>(RxmFix.class);
}
