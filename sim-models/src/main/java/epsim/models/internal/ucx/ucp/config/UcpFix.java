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
    EP_LISTED_UNTIL_DESTROYED;

    public static final Switches<UcpFix> SWITCHES = new Switches<>(UcpFix.class);
}
