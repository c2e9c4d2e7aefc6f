package epsim.models.internal.rxm;

import epsim.core.Channel;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.tcp.Allocation;
import epsim.models.internal.util.UtilCq;
import epsim.models.internal.util.UtilObject;
import epsim.models.internal.util.UtilWait;
import org.jspecify.annotations.Nullable;

/** {@code rxm_cq}. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmCq extends UtilCq {
    private static final Struct CQ = UtilCq.extend("rxm_cq");

    /** The tcp queues that {@code ofi_wait_add_fid} put into the wait object. Nothing takes one out. */
    private final Channel<CoreWait> coreWaits;

    /** A tcp CQ or EQ of an rxm endpoint, with its wait object. */
    record CoreWait(RxmEp ep, UtilObject queue, UtilWait waitObject) {}

    private RxmCq(RxmDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        coreWaits = sim.channel();
    }

    @Upstream("rxm_cq_open")
    static @Nullable RxmCq open(RxmDomain domain, String name, Attributes attributes) {
        return Allocation.create(domain.sim().heap(), CQ, name, "rxm_cq_open", address -> {
            RxmCq cq = new RxmCq(domain, address, name, attributes);
            return cq.init() == 0 ? cq : null;
        });
    }

    void alsoWaitFor(CoreWait coreWait) {
        if (waitObject() != null && !coreWaits.snapshot().contains(coreWait)) {
            coreWaits.add(coreWait);
        }
    }

    @Override
    protected boolean hasWork() {
        for (CoreWait coreWait : coreWaits.snapshot()) {
            if (!mayBlockOn(coreWait)) {
                return true;
            }
        }
        return super.hasWork();
    }

    @Upstream(value = "rxm_ep_trywait_cq", file = "prov/rxm/src/rxm_ep.c")
    private static boolean mayBlockOn(CoreWait coreWait) {
        coreWait.queue().touch();
        coreWait.ep().lock().lock();
        boolean mayBlock = coreWait.waitObject().mayBlock();
        coreWait.ep().lock().unlock();
        return mayBlock;
    }

    @Override
    protected boolean descriptorsReady() {
        for (CoreWait coreWait : coreWaits.snapshot()) {
            if (coreWait.waitObject().isReady()) {
                return true;
            }
        }
        return false;
    }

    @Override
    @Upstream("rxm_cq_close")
    public int close() {
        int result = cleanUp();
        heap.free(address());
        return result;
    }
}
