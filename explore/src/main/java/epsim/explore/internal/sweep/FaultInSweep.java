package epsim.explore.internal.sweep;

import epsim.explore.internal.workers.SimulationFault;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A model threw an exception in a sweep. This has the runs that were counted until then, so that they are not lost. */
public final class FaultInSweep extends SimulationFault {
    private static final long serialVersionUID = 1L;

    private final transient SweepCounts counted;
    private final RuntimeException fault;

    public FaultInSweep(RuntimeException fault, SweepCounts counted) {
        super(String.valueOf(fault.getMessage()), fault);
        this.fault = fault;
        this.counted = counted;
    }

    /** What a sweep counted, whether or not it came to its end. If it did not, {@code faults} is told why. */
    public static SweepCounts salvage(Supplier<SweepCounts> sweep, Consumer<RuntimeException> faults) {
        try {
            return sweep.get();
        } catch (FaultInSweep e) {
            faults.accept(e.fault);
            return e.counted;
        }
    }
}
