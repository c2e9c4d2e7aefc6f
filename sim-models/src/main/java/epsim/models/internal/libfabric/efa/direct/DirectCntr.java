package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.EfaCntr;
import epsim.models.internal.libfabric.efa.EfaFix;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.Allocation;

/** An {@code efa_cntr} of efa-direct, which counts in software what it stages in its endpoints' CQs. */
@Upstream(file = "prov/efa/src/efa_cntr.c")
final class DirectCntr extends EfaCntr {
    private static final Struct CNTR = EfaCntr.extend("efa_cntr");

    private DirectCntr(DirectDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
    }

    @Upstream("efa_cntr_open")
    static Opened<Counter> open(DirectDomain domain, String name, Attributes attributes) {
        return Allocation.opened(Allocation.<Counter>create(
                domain.efa.heap,
                CNTR,
                name,
                "efa_cntr_open",
                address -> new DirectCntr(domain, address, name, attributes)));
    }

    @Override
    protected OfiLock readLock() {
        return domain.efa.has(EfaFix.COUNTER_WAIT_UNLOCKED) ? OfiLock.NONE : domain.srxLock;
    }

    @Override
    @Upstream("efa_cntr_progress")
    protected void progress() {
        endpoints().lock().lock();
        progressIbvCqPollList(DirectCq.class, cq -> CqStaging.poll(cq, DirectCq.READ_SIZE));
        endpoints().lock().unlock();
    }
}
