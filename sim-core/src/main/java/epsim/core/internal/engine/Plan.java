package epsim.core.internal.engine;

import epsim.core.Options;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed before a run begins.
 *
 * @param memory never {@code ANY}
 * @param switching never {@code ANY}
 */
public record Plan(
        Options.Memory memory,
        Options.Switching switching,
        boolean races,
        int stepLimit,
        Chooser chooser,
        @Nullable Observer observer) {

    public Plan withChooser(Chooser other) {
        return new Plan(memory, switching, races, stepLimit, other, observer);
    }
}
