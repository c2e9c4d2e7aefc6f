package epsim.models.internal.libfabric.api;

import epsim.models.fabric.PassiveEndpoint;

/** A connection request that, in some releases, is still the application's after an endpoint was opened for it. */
public interface RejectableRequest extends PassiveEndpoint.Request {
    /** Whether only {@code fi_reject} or a successful {@code fi_accept} frees it. Otherwise {@code fi_endpoint} does. */
    boolean outlivesEndpointOpen();
}
