package epsim.models.internal.libfabric.efa;

import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import java.util.jar.Attributes;

/** An {@code efa_domain} whose {@code info_type} is {@code EFA_INFO_RDM}. */
final class RdmDomain extends EfaDomain {
    private final OfiAtomic readMessages;

    RdmDomain(Efa efa, long address, String name, Attributes attributes) {
        super(efa, address, name, attributes);
        readMessages = new OfiAtomic(sim, name, address, NUM_READ_MSG_IN_FLIGHT);
    }

    /** The count decides only between protocols for device memory, so nothing here reads it. */
    void countReadMessages(int change) {
        if (!efa.has(EfaFix.READ_MESSAGE_COUNT_IS_ATOMIC)) {
            add(NUM_READ_MSG_IN_FLIGHT, change);
        } else if (change > 0) {
            readMessages.increment();
        } else {
            readMessages.decrement();
        }
    }

    @Override
    public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return EfaRdmCntr.open(this, name, attributes);
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return EfaRdmCq.open(this, name, attributes);
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        return type == Endpoint.Type.RDM ? EfaRdmEp.open(this, name) : Opened.failed(Errno.EINVAL);
    }
}
