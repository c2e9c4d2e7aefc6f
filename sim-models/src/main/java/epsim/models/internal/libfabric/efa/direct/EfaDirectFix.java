package epsim.models.internal.libfabric.efa.direct;

import epsim.models.internal.catalogue.Switches;

/** The switches of code that only efa-direct runs. Each is named after its id in the catalogue, which says what it does. */
enum EfaDirectFix {
    POLL_STATE_IN_CQ,
    DIRECT_DATA_PATH,
    DIRECT_BLOCKING_READ,
    BYPASS_UTIL_CQ,
    SREAD_HAS_DEADLINE,
    NO_DIRECT_SELF_AH,
    DRAIN_SKIPS_DESTROYED_QP,
    FAILED_QUERY_KEEPS_LOCK,
    QP_GENERATIONS,
    DIRECT_TRACKS_OPES,
    CLOSE_CLEARS_CURRENT_WQ,
    FAILED_CQ_OPEN_FREES_ERR_BUF,
    CQ_CLOSE_CHECKS_FIRST,
    FAILED_POST_RELEASES_OPE,
    POSTED_OPE_STAYS,
    // This project's own fixes, which are in no release.
    DIRECT_CLOSE_LEAVES_LAST,
    CLOSE_ENDS_OPEN_POLL,
    WORK_QUEUE_FAILURE_CHECKED,
    ADDRESS_LOOKUPS_LOCKED,
    DIRECT_READS_LOCKED,
    DIRECT_POSTS_LOCKED;

    static final Switches<EfaDirectFix> SWITCHES = new Switches<>(EfaDirectFix.class);
}
