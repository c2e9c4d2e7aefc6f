package epsim.models.internal.ucx.ucp.config;

import epsim.models.internal.catalogue.Switches;

/** The switches of {@code ucp.yaml}, which describes each. */
public enum UcpFix {
    UCP_FLUSH_PEER_FAILURE_HANG,
    WORKER_FLUSH_VISITS_ENDPOINTS,
    UCP_ERR_ARG_LEAK,
    UCP_WORKER_FLUSH_FREED_EP,
    TCP_DESTROY_COMPLETES_PUTS,
    DISCARD_DESTROYS_LATER,
    UCT_PENDING_DISPATCH_SPIN,
    EP_LISTED_UNTIL_DESTROYED,
    TCP_DESTROY_UNCOUNTS_WORK,
    TCP_DISPATCH_KEEPS_WATCHING,
    TCP_PENDING_WAITS_FOR_POOL,
    TCP_KEEPS_PENDING_ORDER,

    PENDING_FLUSH_ONLY_WAITS,
    FLUSH_ERROR_LEAVES_LANE,
    CLOSE_CANCELS_PENDING,
    DESTROY_ENDS_RESUMED_FLUSH,
    DISCARD_NEEDS_NO_MEMORY;

    public static final Switches<UcpFix> SWITCHES = new Switches<>(UcpFix.class);
}
