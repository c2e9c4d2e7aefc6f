package epsim.models.internal.libfabric.shm;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilDomain;
import epsim.models.internal.libfabric.util.UtilMr;
import org.jspecify.annotations.Nullable;

/** {@code smr_domain}. */
@Upstream(file = "prov/shm/src/smr_domain.c")
final class SmrDomain extends UtilDomain {
    private static final Struct DOMAIN = UtilDomain.extend("smr_domain");

    final Shm shm;

    private SmrDomain(Shm shm, long address, String name, Domain.Attributes attributes) {
        super(shm.sim, address, name, attributes, shm.util, Genlock.Type.SPINLOCK);
        this.shm = shm;
    }

    @Upstream("smr_domain_open")
    static @Nullable SmrDomain open(Shm shm, String name, Domain.Attributes attributes) {
        return Allocation.create(
                shm.heap, DOMAIN, name, "smr_domain_open", address -> new SmrDomain(shm, address, name, attributes));
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return openCompletionQueue(name, attributes, 0);
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes, int size) {
        return Allocation.opened(SmrCq.open(this, name, attributes, size));
    }

    @Override
    public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return Allocation.opened(SmrCntr.open(this, name, attributes));
    }

    @Override
    public Opened<AddressVector> openAddressVector(String name) {
        return Allocation.opened(SmrAv.open(this, name));
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        return type == Endpoint.Type.RDM ? Allocation.opened(SmrEp.open(this, name)) : Opened.failed(Errno.ENODATA);
    }

    @Override
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        return UtilMr.register(this, name);
    }

    @Override
    public Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
        return UtilMr.registerTarget(this, name);
    }

    @Override
    @Upstream("smr_domain_close")
    public int close() {
        return Allocation.freeUnlessBusy(heap, address(), ofiDomainClose());
    }
}
