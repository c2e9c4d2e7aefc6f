package epsim.models.internal.libfabric.shm;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCntr;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** shm's counter, which is a {@code util_cntr} with a {@link YieldWait}. */
@Upstream(file = "prov/util/src/util_cntr.c")
final class SmrCntr extends UtilCntr {
    private static final Struct CNTR = UtilCntr.extend("util_cntr");
    private static final Field WAIT = CNTR.field("wait", YieldWait.SIZE);

    final @Nullable YieldWait yielding;

    private SmrCntr(SmrDomain domain, long address, String name, Counter.Attributes attributes) {
        super(domain, address, name, attributes);
        yielding = attributes.waitObject() ? new YieldWait(sim, name, at(WAIT)) : null;
    }

    @Upstream(value = "smr_cntr_open", file = "prov/shm/src/smr_cntr.c")
    static @Nullable SmrCntr open(SmrDomain domain, String name, Counter.Attributes attributes) {
        return Allocation.create(
                domain.shm.heap,
                CNTR,
                name,
                "smr_cntr_open",
                address -> new SmrCntr(domain, address, name, attributes));
    }

    @Override
    @Upstream("ofi_cntr_wait")
    public int await(long threshold, Optional<Duration> timeout) {
        YieldWait wait = yielding;
        if (wait == null) {
            return Errno.ENOSYS.result();
        }
        return pollUntil(threshold, timeout, () -> {
            progress();
            if (count() < threshold) {
                wait.tryEach();
            }
        });
    }

    @Override
    @Upstream("util_cntr_close")
    public int close() {
        if (yielding != null && !isHeld()) {
            yielding.cleanUp();
        }
        return Allocation.freeUnlessBusy(heap, address(), ofiCntrCleanup());
    }
}
