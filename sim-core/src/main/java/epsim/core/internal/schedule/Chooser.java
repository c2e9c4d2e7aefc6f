package epsim.core.internal.schedule;

import org.jspecify.annotations.Nullable;

/** Makes every decision of a run. Random search, exhaustive search, replay and shrinking are all choosers. */
public interface Chooser {
    /** Why a value is asked for. Option 0 is always the harmless one. */
    enum Question {
        /** Whether a fault that can strike anywhere happens at all. */
        FAULT_EVENT,
        FAULT_POINT,
        FREE
    }

    /** A thread or event has come to exist. */
    default void created(Actor actor) {}

    /**
     * Picks who takes the next step, or null to give the run up. {@code ready} is never empty.
     *
     * @param previous who took the last step; it may no longer be ready
     */
    @Nullable
    Actor pick(Ready ready, Actor previous);

    /** Picks one of at least two options, or a negative number to give the run up. */
    int choose(Question question, String name, int options);
}
