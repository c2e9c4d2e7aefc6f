package epsim.models.internal.libfabric.efa.direct;

import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.EfaDomain;

/** An {@code efa_domain} whose {@code info_type} is {@code EFA_INFO_DIRECT}. */
final class DirectDomain extends EfaDomain {
    final DirectFabric fabric;

    DirectDomain(DirectFabric fabric, long address, String name, Attributes attributes) {
        super(fabric.efa, address, name, attributes);
        this.fabric = fabric;
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return openCompletionQueue(name, attributes, 0);
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes, int size) {
        return DirectCq.open(this, name, attributes, size);
    }

    @Override
    public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return DirectCntr.open(this, name, attributes);
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        return type == Endpoint.Type.RDM ? DirectEp.open(this, name) : Opened.failed(Errno.EINVAL);
    }
}
