package epsim.core.internal.trace;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;

/** Everything that explains one run. */
public record Trace(Outcome outcome, Schedule schedule, List<Entry> entries) {
    /**
     * One thing that happened.
     *
     * @param step the number of the step, which lasts from one switch point to the next
     * @param actor a thread's name, or {@link #DEVICE}
     * @param stack innermost first; empty for actions whose place does not matter
     */
    public record Entry(int step, String actor, TraceAction action, List<Frame> stack) {}

    /** The actor of device events, timers and faults. */
    public static final String DEVICE = "device";

    /** Past this, only findings are kept, so that a run of millions of steps still fits in memory. */
    public static final int MOST_ENTRIES = 1_000_000;

    /** Stands in for a run of which only the failure is known. */
    public static Trace ofFailureAlone(Finding finding, Optional<BrokenInvariant> invariant) {
        return new Trace(
                new Outcome(List.of(finding), invariant, Optional.empty(), false, 1, 0),
                new Schedule(Options.Memory.ASAN, Options.Switching.LOCKS, List.of()),
                List.of(new Entry(1, finding.thread(), new TraceAction.Failed(finding, 0), finding.stack())));
    }
}
