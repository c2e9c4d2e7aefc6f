package epsim.models.fabric;

import epsim.models.Model;
import java.util.Set;

/** A libfabric provider in one run. Each {@code name} is the scenario's name for the object, for reports. */
public interface Fabric extends Model {
    /** The fault point at which a peer has no receive posted for a message. */
    String RECEIVER_NOT_READY = "receiver-not-ready";

    /** What this build offers. The interpreter and the generator ask for nothing else. */
    Set<Feature> features();

    /** {@code type} is that of the endpoints which the domain is for, as in {@code fi_info}. */
    Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type);

    /** Needs {@link Feature#CONNECTED_ENDPOINTS}. */
    default Opened<EventQueue> openEventQueue(String name) {
        return Opened.failed(Errno.ENOSYS);
    }

    /** {@code fi_passive_ep}. Needs {@link Feature#PASSIVE_ENDPOINTS}. */
    default Opened<PassiveEndpoint> openPassiveEndpoint(String name) {
        return Opened.failed(Errno.ENOSYS);
    }

    @Override
    FabricPeer peer(String name);

    /** A part of the API that not every model has. */
    enum Feature {
        /** {@code FI_EP_RDM}, with address vectors. */
        RDM_ENDPOINTS,
        /** {@code FI_EP_MSG}, with event queues. */
        CONNECTED_ENDPOINTS,
        TAGGED,
        MULTI_RECEIVE,
        RMA_READ,
        BLOCKING_READ,
        RMA_WRITE,
        /** Peers may write and read local regions. */
        RMA_TARGET,
        REMOTE_DATA,
        INJECT,
        DELIVERY_COMPLETE,
        COUNTERS,
        /** Peek, claim and discard, on RDM endpoints. */
        PEEK,
        /** {@code FI_MR_ENDPOINT}: a region must be bound to an endpoint. Without this, none is. */
        BOUND_REGIONS,
        PASSIVE_ENDPOINTS,
        /** {@code fi_cancel} gives {@code -FI_ENOSYS}, and the operation stays posted. */
        CANCEL_REFUSED,
        /**
         * Never name this. A set that has it was made with {@code allOf} or {@code complementOf}, and cannot have meant
         * the features that were added since. It stands for none after {@link #BLOCKING_READ}.
         */
        UNKNOWN
    }
}
