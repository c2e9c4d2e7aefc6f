package epsim.core.internal;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;

/** Runs one program again and again, on one Java thread. Every method throws {@link ModelException} if it throws. */
@SuppressWarnings("DoNotCallSuggester")
public final class Runner {
    public Runner(Program program, Options options) {}

    /** Whether this JVM offers continuations. */
    public static boolean hasContinuations() {
        throw new UnsupportedOperationException();
    }

    /** Makes the run of this seed at full speed. */
    public Outcome run(long seed) {
        throw new UnsupportedOperationException();
    }

    /** Makes the same run and records it. */
    public Trace trace(long seed) {
        throw new UnsupportedOperationException();
    }

    /** Follows a schedule exactly. */
    public Replay replay(Schedule schedule) {
        throw new UnsupportedOperationException();
    }

    /**
     * Finds a schedule with fewer forced switches, faults and steps whose outcome still satisfies {@code keeps}, in at
     * most {@code runs} runs. If {@code schedule} came from a similar program, it is followed as far as it applies.
     * The result is empty if that does not give such an outcome to start from.
     */
    public Optional<Trace> shrink(Schedule schedule, Predicate<Outcome> keeps, int runs) {
        throw new UnsupportedOperationException();
    }

    /** Follows a schedule as far as it applies, at full speed: a choice that is not on offer is passed over. */
    public Outcome follow(Schedule schedule) {
        throw new UnsupportedOperationException();
    }

    /** The fault points that runs have passed so far, as "name at site", and whether each has ever failed. */
    public SortedMap<String, Boolean> faultPoints() {
        throw new UnsupportedOperationException();
    }

    /** Grows while a run is alive. A watchdog on another thread reads it to tell a model that never comes back. */
    public long heartbeat() {
        throw new UnsupportedOperationException();
    }
}
