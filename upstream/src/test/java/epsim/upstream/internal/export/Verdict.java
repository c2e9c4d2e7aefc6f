package epsim.upstream.internal.export;

import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.upstream.internal.export.Observation.Ending;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How a run on the real library relates to the runs of the model. */
enum Verdict {
    /** A run of the model has the same results and completions, and both reach their end. */
    SAME,
    /** The same, and both stop at a result that the application does not allow. */
    SAME_WRONG_RESULT,
    /** The same, and both wait for ever. */
    SAME_HANG,
    /** The same up to a memory error in the model, where the real program crashes. */
    SAME_CRASH,
    /** The same up to a memory error in the model. The real program goes on, and then crashes or hangs. */
    LATER_CRASH,
    /**
     * The same up to a memory error in the model, which the real program survives. That proves nothing either way, and
     * is allowed only after a refused close: the only thing that generated applications do to set off a known bug.
     */
    SURVIVED,
    DIFFERENT;

    /** Timing may decide a result, so the model gets this many seeds to give the real one. */
    private static final int SEEDS = 100;

    /**
     * The model's socket buffer is small, so that it splits every long send, while Linux's grows to this size and
     * mostly takes one whole. That decides which sends have completed when a run is cut short.
     */
    private static final Map<String, String> GROWN_SOCKET_BUFFER = Map.of("socket-buffer", "4MiB");

    static Verdict of(Observation real, ScenarioTarget model) {
        List<Runner> runners = List.of(runner(model), runner(withGrownSocketBuffer(model)));
        return IntStream.range(0, SEEDS)
                .mapToObj(seed ->
                        of(real, Observation.ofModel(runners.get(seed % 2).trace(seed))))
                .filter(verdict -> verdict != DIFFERENT)
                .findFirst()
                .orElse(DIFFERENT);
    }

    private static ScenarioTarget withGrownSocketBuffer(ScenarioTarget model) {
        return Network.of(model) instanceof Loopback ? Targets.withSettings(model, GROWN_SOCKET_BUFFER) : model;
    }

    static Runner runner(ScenarioTarget model) {
        return new Runner(
                model.program(),
                Options.defaults().withMemory(Options.Memory.ASAN).withSwitching(Options.Switching.CALLS));
    }

    private static Verdict of(Observation real, Observation model) {
        if (real.ending() == Ending.INVALID) {
            return DIFFERENT;
        }
        if (model.ending() != Ending.CRASH) {
            return model.equals(real) ? sameUntil(real.ending()) : DIFFERENT;
        }
        if (!model.leadsTo(real)) {
            return DIFFERENT;
        }
        if (real.ending() == Ending.CRASH || real.ending() == Ending.STUCK) {
            return real.ending() == Ending.CRASH
                            && real.calls().size() == model.calls().size()
                    ? SAME_CRASH
                    : LATER_CRASH;
        }
        return real.calls().subList(0, model.calls().size()).stream().anyMatch(call -> call.endsWith(" EBUSY"))
                ? SURVIVED
                : DIFFERENT;
    }

    private static Verdict sameUntil(Ending ending) {
        return switch (ending) {
            case PASSED -> SAME;
            case UNEXPECTED_RESULT -> SAME_WRONG_RESULT;
            case STUCK -> SAME_HANG;
            case CRASH -> SAME_CRASH;
            case INVALID -> DIFFERENT;
        };
    }
}
