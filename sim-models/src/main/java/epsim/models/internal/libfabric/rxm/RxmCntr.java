package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCntr;
import java.time.Duration;
import java.util.Optional;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** {@code rxm_cntr}: util's counter, with the core's queues in its wait object. */
final class RxmCntr extends UtilCntr implements RxmWaitSet.Owner {
    private static final Struct CNTR = UtilCntr.extend("rxm_cntr");
    private static final Field WAIT_LOCK = CNTR.field("wait.lock");

    private final RxmWaitSet waitSet;

    private RxmCntr(RxmDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        waitSet = new RxmWaitSet(domain, name, at(WAIT_LOCK), attributes.waitObject());
    }

    @Upstream(value = "rxm_cntr_open", file = "prov/rxm/src/rxm_domain.c")
    static @Nullable RxmCntr open(RxmDomain domain, String name, Attributes attributes) {
        return Allocation.create(
                domain.sim().heap(),
                CNTR,
                name,
                "rxm_cntr_open",
                address -> new RxmCntr(domain, address, name, attributes));
    }

    @Override
    public RxmWaitSet waitSet() {
        return waitSet;
    }

    /** The sleep is short whatever the queues answer, but asking them follows the pointers in the wait object. */
    @Override
    @Upstream(value = "ofi_cntr_wait", file = "prov/util/src/util_cntr.c")
    public int await(long threshold, Optional<Duration> timeout) {
        if (!hasWaitObject()) {
            return Errno.ENOSYS.result();
        }
        return pollUntil(threshold, timeout, () -> {
            progress();
            if (count() < threshold) {
                waitSet.trywait();
            }
        });
    }
}
