package epsim.models.internal.libfabric.efa;

import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import java.util.jar.Attributes;

/** An {@code efa_domain} whose {@code info_type} is {@code EFA_INFO_RDM}. */
final class RdmDomain extends EfaDomain {
    RdmDomain(Efa efa, long address, String name, Attributes attributes) {
        super(efa, address, name, attributes);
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
