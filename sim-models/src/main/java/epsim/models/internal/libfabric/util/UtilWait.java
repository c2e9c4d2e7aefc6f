package epsim.models.internal.libfabric.util;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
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
    private final BooleanSupplier hasWork;
    private final BooleanSupplier descriptorsReady;

    /**
     * Makes a wait object.
     *
     * @param hasWork polls the owner, and says whether it has an entry
     * @param descriptorsReady whether one of the provider's descriptors is ready; it only reads tracked state
     */
    UtilWait(Sim sim, BooleanSupplier hasWork, BooleanSupplier descriptorsReady) {
        this.sim = sim;
        this.hasWork = hasWork;
        this.descriptorsReady = descriptorsReady;
        signalled = sim.cell(0);
    }

    @Upstream("util_wait_fd_signal")
    public void signal() {
        signalled.set(1);
    }

    /** Whether the wait object's own descriptor is readable. It only reads tracked state. */
    public boolean isReady() {
        return signalled.get() != 0 || descriptorsReady.getAsBoolean();
    }

    /** Blocks until something may have happened. Returns false if the time ran out instead. */
    @CanIgnoreReturnValue
    @Upstream("util_wait_fd_run")
    public boolean run(@Nullable Timer timeout) {
        if (fdTry()) {
            sim.await("an entry or a signal", () -> isReady() || (timeout != null && timeout.expired()));
        }
        return timeout == null || !timeout.expired();
    }

    /** {@code fi_trywait}: resets the signal, then says whether the owner has nothing to read. */
    @Upstream("util_wait_fd_try")
    public boolean fdTry() {
        reset();
        return !hasWork.getAsBoolean();
    }

    /** {@code fd_signal_reset}. */
    void reset() {
        sim.preempt();
        signalled.set(0);
    }
}
