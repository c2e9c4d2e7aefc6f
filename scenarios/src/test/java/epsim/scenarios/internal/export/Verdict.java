package epsim.scenarios.internal.export;

import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.scenarios.internal.export.Observation.Ending;
import java.util.stream.IntStream;

/** How a run on the real library relates to the runs of the model. */
enum Verdict {
    /** A run of the model has the same results, completions and ending. */
    SAME,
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

    static Verdict of(Observation real, Program model) {
        Runner runner = runner(model);
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> of(real, Observation.ofModel(runner.trace(seed))))
                .filter(verdict -> verdict != DIFFERENT)
                .findFirst()
                .orElse(DIFFERENT);
    }

    static Runner runner(Program model) {
        return new Runner(
                model, Options.defaults().withMemory(Options.Memory.ASAN).withSwitching(Options.Switching.CALLS));
    }

    private static Verdict of(Observation real, Observation model) {
        if (real.ending() == Ending.INVALID) {
            return DIFFERENT;
        }
        if (model.ending() != Ending.CRASH) {
            return !model.equals(real) ? DIFFERENT : real.ending() == Ending.STUCK ? SAME_HANG : SAME;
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
}
