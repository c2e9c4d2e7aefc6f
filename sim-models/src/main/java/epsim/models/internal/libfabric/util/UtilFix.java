package epsim.models.internal.libfabric.util;

import epsim.models.internal.catalogue.Switches;

/** The commits to {@code prov/util} that a build may lack. The catalogue says what each one changes. */
public enum UtilFix {
    /** Its second commit, 1bfb00b2e, makes the same change to {@code ofi_endpoint_close}. */
    TCP_EP_LOCK_DESTROYED,
    UTIL_CQ_INIT_DOUBLE_FREE,
    UTIL_MUTEXES,
    UTIL_CQ_ALWAYS_PROGRESSES,
    UTIL_CLOSE_REMOVES_EVENTS,
    UTIL_GENLOCKS,
    UNLINK_UNEXPECTED_ENTRY,
    SRX_UNSPEC_LOCK;

    public static final Switches<UtilFix> SWITCHES = new Switches<>(UtilFix.class);
}
