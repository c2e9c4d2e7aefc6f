package epsim.models.internal.util;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.core.Timer;
import epsim.core.Upstream;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** {@code util_wait_fd}: a signal, and the file descriptors that a provider has added beside it. */
@Upstream(file = "prov/util/src/util_wait.c")
public final class UtilWait {
    private final Sim sim;
    private final Cell signalled;

    public UtilWait(Sim sim) {
        this.sim = sim;
        signalled = sim.cell(0);
    }

    @Upstream("util_wait_fd_signal")
    public void signal() {
        signalled.set(1);
    }

    /**
     * Blocks until something may have happened. Returns false if the time ran out instead.
     *
     * @param hasWork polls the owner once the signal has been reset, and says whether it has an entry
     * @param descriptorsReady whether one of the provider's descriptors is ready; it only reads tracked state
     */
    @Upstream("util_wait_fd_run")
    public boolean run(BooleanSupplier hasWork, BooleanSupplier descriptorsReady, @Nullable Timer timeout) {
        if (tryWait(hasWork)) {
            return true;
        }
        BooleanSupplier woken = () -> signalled.get() != 0 || descriptorsReady.getAsBoolean();
        sim.await("an entry or a signal", () -> woken.getAsBoolean() || (timeout != null && timeout.expired()));
        return timeout == null || !timeout.expired();
    }

    @Upstream("util_wait_fd_try")
    private boolean tryWait(BooleanSupplier hasWork) {
        sim.preempt();
        signalled.set(0);
        return hasWork.getAsBoolean();
    }
}
