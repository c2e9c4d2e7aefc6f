package epsim.models.internal.libfabric.util;

import epsim.models.internal.catalogue.Switches;

/** The commits to {@code prov/util} that a build may lack. The catalogue says what each one changes. */
public enum UtilFix {
    /** Its second commit, 1bfb00b2e, makes the same change to {@code ofi_endpoint_close}. */
    TCP_EP_LOCK_DESTROYED,
    UTIL_CQ_AUX_QUEUE,
    UTIL_CQ_INIT_DOUBLE_FREE,
    UTIL_CQ_LIST_UNLOCKED,
    UTIL_MUTEXES,
    UTIL_CQ_ALWAYS_PROGRESSES,
    UTIL_CQ_OVERFLOW_LEAK,
    UTIL_CLOSE_REMOVES_EVENTS,
    UTIL_EP_GENLOCK,
    UTIL_GENLOCKS,
    UTIL_LIST_LOCKS_RESTORED,
    UTIL_COUNTER_LOCK_RESTORED,
    UTIL_UNIFIED_PROGRESS,
    SRX_CLOSE_DISCARDS,
    SRX_CANCEL_RELEASES_BUFFER,
    UTIL_AV_GENLOCK,
    UNLINK_UNEXPECTED_ENTRY,
    SRX_UNSPEC_LOCK,

    // This project's own fixes, which are in no release.
    WAIT_RECHECKS_WAKEUP,
    PEER_ADDRESS_LOCKED,
    CANCEL_FINDS_ITS_CONTEXT,
    MATCH_READS_QUEUE_HEAD;

    public static final Switches<UtilFix> SWITCHES = new Switches<>(UtilFix.class);
}
