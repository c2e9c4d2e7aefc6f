package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** {@code rxm_cq}. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmCq extends UtilCq implements RxmWaitSet.Owner {
    private static final Struct CQ = UtilCq.extend("rxm_cq");
    private static final Field WAIT_LOCK = CQ.field("wait.lock");

    private final RxmVersion version;
    private final RxmWaitSet waitSet;

    private RxmCq(RxmDomain domain, long address, String name, Attributes attributes, int size) {
        super(domain, address, name, attributes, size);
        version = domain.fabric.version();
        waitSet = new RxmWaitSet(domain, name, at(WAIT_LOCK), attributes.waitObject());
    }

    /** {@code size} is 0 for the default. */
    @Upstream("rxm_cq_open")
    static @Nullable RxmCq open(RxmDomain domain, String name, Attributes attributes, int size) {
        return Allocation.create(domain.sim().heap(), CQ, name, "rxm_cq_open", address -> {
            RxmCq cq = new RxmCq(domain, address, name, attributes, size);
            return cq.init() == 0 ? cq : null;
        });
    }

    @Override
    public RxmWaitSet waitSet() {
        return waitSet;
    }

    @Override
    protected boolean hasWork() {
        return !waitSet.trywait() || super.hasWork();
    }

    @Override
    protected boolean descriptorsReady() {
        return waitSet.isReady();
    }

    @Override
    @Upstream("rxm_cq_close")
    public int close() {
        int result = ofiCqCleanup();
        if (result == 0 || !version.has(RxmFix.BUSY_CLOSE_CHANGES_NOTHING)) {
            heap.free(address());
        }
        return result;
    }
}
