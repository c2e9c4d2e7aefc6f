package epsim.models.internal.os;

import epsim.core.Cell;
import epsim.core.Finding;
import epsim.core.Sim;
import java.util.OptionalInt;
import java.util.function.IntSupplier;

/**
 * Lets a run outlast a process that dies of a bad access, for a model of what the kernel does afterwards. The finding is
 * still the one that the heap made of the access. The run then ends in the ordinary way, with its check for leaks.
 */
public final class MortalProcess {
    private final Sim sim;
    private final Signals signals;
    private final Cell dead;
    private final PerThread<Cell> inside;

    /** Takes over {@link Sim#onTrap} from {@code signals}. */
    public MortalProcess(Sim sim, Signals signals) {
        this.sim = sim;
        this.signals = signals;
        dead = sim.cell(0);
        inside = new PerThread<>(sim, () -> sim.cell(0));
        sim.onTrap(this::trap);
    }

    /** Runs code of the process. The result is empty if the process was dead, or died meanwhile. */
    public OptionalInt run(IntSupplier code) {
        OptionalInt result;
        inside.get().set(1);
        try {
            leaveIfDead();
            result = OptionalInt.of(code.getAsInt());
        } catch (Gone gone) {
            result = OptionalInt.empty();
        }
        inside.get().set(0);
        return result;
    }

    /** Leaves {@link #run} if another thread has brought the process down. Code that waits calls it on each lap. */
    public void leaveIfDead() {
        if (dead.get() != 0) {
            throw new Gone();
        }
    }

    private void trap(Finding fault, long address) {
        if (inside.get().get() == 0) {
            signals.fault(Signal.SIGSEGV, address);
            return;
        }
        sim.report(fault.kind(), fault.message());
        signals.fault(Signal.SIGSEGV, address);
        dead.set(1);
        throw new Gone();
    }

    private static final class Gone extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Gone() {
            super(null, null, false, false);
        }
    }
}
