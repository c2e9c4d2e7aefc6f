package epsim.core.internal.schedule;

import epsim.core.Options;
import epsim.core.internal.state.ListenerWithRaces;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed before a run begins.
 *
 * @param memory never {@code ANY}
 * @param switching never {@code ANY}
 * @param listener only for a run with {@link RecordedDetail#NONE}
 */
public record RunPlan(
        Options.Memory memory,
        Options.Switching switching,
        boolean races,
        int stepLimit,
        Chooser chooser,
        @Nullable ListenerWithRaces listener) {
    public RunPlan withListener(ListenerWithRaces other) {
        return new RunPlan(memory, switching, races, stepLimit, chooser, other);
    }

    public RunPlan withChooser(Chooser other) {
        return new RunPlan(memory, switching, races, stepLimit, other, listener);
    }
}
