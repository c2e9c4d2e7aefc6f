package epsim.reports.internal.result;

import epsim.core.internal.trace.Trace;
import java.util.List;
import java.util.Optional;

/** How the runs of a result were chosen. */
public sealed interface Search {
    /** Whether it stopped before it had done what was asked, which makes it inconclusive. */
    boolean wasCutShort();

    /**
     * Seeded runs.
     *
     * @param nextSeed the lowest seed that was not run, where a later sweep goes on
     * @param shard which part of the seeds from {@code firstSeed} this is, if it is only a part
     */
    record Sweep(long firstSeed, long nextSeed, Optional<Shard> shard, Ending ending) implements Search {
        @Override
        public boolean wasCutShort() {
            return ending != Ending.ALL_SEEDS && ending != Ending.TIME_UP;
        }
    }

    /**
     * Exhaustive search.
     *
     * @param scope what the verdict holds for, a phrase each: "this scenario", "at most 2 preemptions"
     * @param cutShort why the search did not finish: "its time was up"
     * @param finishedPreemptions if the time was up: every run with at most so many preemptions was made
     * @param ways how to make it smaller if the time was up, a phrase each
     */
    record Proof(
            List<String> scope, Optional<String> cutShort, Optional<Integer> finishedPreemptions, List<String> ways)
            implements Search {
        public Proof {
            scope = List.copyOf(scope);
            ways = List.copyOf(ways);
        }

        public Proof(List<String> scope, Optional<String> cutShort) {
            this(scope, cutShort, Optional.empty(), List.of());
        }

        @Override
        public boolean wasCutShort() {
            return cutShort.isPresent();
        }
    }

    /**
     * One run made again. {@code trace} is that run, whether it failed or not.
     *
     * @param what "seed 4711", or the name of a saved failure
     * @param divergence how the run differed from the saved one, as a sentence
     * @param again the search that followed. If it found the failure, {@code trace} is the run that it found
     */
    record Replayed(String what, Trace trace, Optional<String> divergence, Optional<Again> again) implements Search {
        /** A run that went as it did before. */
        public Replayed(String what, Trace trace) {
            this(what, trace, Optional.empty(), Optional.empty());
        }

        @Override
        public boolean wasCutShort() {
            return divergence.isPresent() && again.filter(Again::found).isEmpty();
        }
    }

    /**
     * The search for a saved failure whose schedule no longer leads to it.
     *
     * @param guided whether it was found in a run that resembles the saved one
     */
    record Again(long runs, boolean found, boolean guided) {}

    /** Why a sweep ended. */
    enum Ending {
        ALL_SEEDS,
        TIME_UP,
        /** The time was up before the runs could give a verdict, such as in the first run or in the longest. */
        TOO_LITTLE_TIME,
        INTERRUPTED,
        /** A model threw an exception. */
        FAULT
    }

    /** Part {@code index} of {@code count}, counting from 1. */
    record Shard(int index, int count) {
        @Override
        public String toString() {
            return index + "/" + count;
        }
    }
}
