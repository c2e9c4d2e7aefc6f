package epsim.upstream.internal.export;

import epsim.upstream.internal.export.Observation.Ending;
import java.util.List;

/** How a run on the real library relates to the runs of the model. */
enum Verdict {
    /** A run of the model has the same results and completions, and both reach their end. */
    SAME,
    /** The same, and both stop at a result that the application does not allow, a breach of the contract or an abort. */
    SAME_STOP,
    /** The same, and both wait for ever. */
    SAME_HANG,
    /** The same up to a memory error in the model, where the real program fails too. */
    SAME_CRASH,
    /** The same up to a memory error in the model. The real program goes on, and then crashes or hangs. */
    LATER_CRASH,
    /** Runs of the model that end in the same way give each thread's results and each operation's completions, but no one run all. */
    SAME_IN_PARTS,
    /**
     * The same up to a memory error in the model, which the real program survives. That proves nothing either way, and
     * is allowed only where no checker watched, after a refused close.
     */
    SURVIVED,
    /** A run of the model crashes in the same function, and runs give each part of what came before. */
    SAME_CRASH_IN_PARTS,
    /** The same but for a {@link KnownDifference}. */
    EXPLAINED,
    DIFFERENT;

    static Verdict of(Observation real, Observation model) {
        if (real.ending() == Ending.INVALID) {
            return DIFFERENT;
        }
        if (model.ending() == Ending.CRASH) {
            return model.leadsTo(real) && real.mayBeAtPlaceOf(model) ? afterMemoryError(real, model) : DIFFERENT;
        }
        // A program that is not steered takes a close that was not refused for an unexpected result.
        boolean sameEnding = real.ending() == model.ending()
                || (model.ending() == Ending.BREACH && real.ending() == Ending.UNEXPECTED_RESULT);
        if (!sameEnding || !real.completions().equals(model.completions())) {
            return DIFFERENT;
        }
        boolean sameCalls = real.calls().equals(model.calls());
        boolean sameUntilLastCall = model.leadsTo(real) && !real.goesBeyond(model);
        return switch (model.ending()) {
            case PASSED -> sameCalls ? SAME : DIFFERENT;
            case UNEXPECTED_RESULT, BREACH -> sameCalls ? SAME_STOP : DIFFERENT;
            case ABORT -> sameUntilLastCall ? SAME_STOP : DIFFERENT;
            case STUCK -> sameUntilLastCall ? SAME_HANG : DIFFERENT;
            case CRASH, INVALID -> DIFFERENT;
        };
    }

    private static Verdict afterMemoryError(Observation real, Observation model) {
        return switch (real.ending()) {
            case CRASH, ABORT -> real.goesBeyond(model) ? LATER_CRASH : SAME_CRASH;
            case STUCK -> LATER_CRASH;
            default ->
                model.calls().values().stream().flatMap(List::stream).anyMatch(call -> call.endsWith(" EBUSY"))
                        ? SURVIVED
                        : DIFFERENT;
        };
    }
}
