package epsim.upstream.internal.export;

import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.upstream.internal.export.Observation.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The runs of one application in the model, among which one must do what the library did. */
final class ModelRuns {
    /** Timing may decide a result, so the model gets this many seeds to give the real one. */
    private static final int SEEDS = Integer.getInteger("epsim.conformance.runs", 900);

    /** The later seeds also switch threads at locks, as a real thread does that finds one held. */
    private static final int SEEDS_OF_WHOLE_CALLS = 300;

    /** After each so many, it is enough that the runs give every part of the real one. */
    private static final int SEEDS_OF_A_ROUND = 30;

    /**
     * The model's socket buffer is small, so that it splits every long send, while Linux's grows to this size and
     * mostly takes one whole. That decides which sends have completed when a run is cut short.
     */
    private static final Map<String, String> GROWN_SOCKET_BUFFER = Map.of("socket-buffer", "4MiB");

    /** Loopback may also deliver a long message in one piece, so that one read of the CQ completes it. */
    private static final Map<String, String> WHOLE_MESSAGES = Map.of("socket-buffer", "4MiB", "segment-size", "4MiB");

    /** A run that goes on for longer, as when two sides keep rejecting each other, would use up the time. */
    private static final int MOST_STEPS = 20_000;

    private final List<Runner> runners;
    private final Runner switchingAtLocks;
    private final List<Observation> runs = new ArrayList<>();

    ModelRuns(ScenarioTarget application) {
        Runner own = runner(application);
        switchingAtLocks = runner(application, Options.Switching.LOCKS);
        runners = Network.of(application) instanceof Loopback
                ? List.of(
                        own,
                        runner(Targets.withSettings(application, GROWN_SOCKET_BUFFER)),
                        runner(Targets.withSettings(application, WHOLE_MESSAGES)))
                : List.of(own);
    }

    /** Threads switch between calls, and wherever one has to wait. */
    static Runner runner(ScenarioTarget model) {
        return runner(model, Options.Switching.CALLS);
    }

    private static Runner runner(ScenarioTarget model, Options.Switching switching) {
        return new Runner(
                model.program(),
                Options.defaults()
                        .withMemory(Options.Memory.ASAN)
                        .withSwitching(switching)
                        .withStepLimit(MOST_STEPS));
    }

    /** The run that a steered program follows. */
    Trace first() {
        return runners.get(0).trace(0);
    }

    /** Those that {@link #judge} has needed so far. */
    List<Observation> made() {
        return List.copyOf(runs);
    }

    Verdict judge(Observation real) {
        for (int seed = 0; seed < SEEDS && real.ending() != Ending.INVALID; seed++) {
            if (seed == runs.size()) {
                Runner runner = seed < SEEDS_OF_WHOLE_CALLS ? runners.get(seed % runners.size()) : switchingAtLocks;
                runs.add(Observation.ofModel(runner.traceCalls(seed)));
            }
            Verdict verdict = Verdict.of(real, runs.get(seed));
            if (verdict != Verdict.DIFFERENT) {
                return verdict;
            }
            if ((seed + 1) % SEEDS_OF_A_ROUND == 0 && giveEveryPartOf(real)) {
                return real.ending() == Ending.CRASH ? Verdict.SAME_CRASH_IN_PARTS : Verdict.SAME_IN_PARTS;
            }
        }
        return Verdict.DIFFERENT;
    }

    /** A crash cuts the other threads short wherever they are, so what came before it may be of any run. */
    private boolean giveEveryPartOf(Observation real) {
        List<Observation> alike = real.endingAlike(runs);
        if (alike.isEmpty()) {
            return false;
        }
        return real.ending() == Ending.CRASH
                ? !real.place().isEmpty() && real.beginsPartsOf(runs)
                : real.partsMissingFrom(alike).isEmpty();
    }
}
