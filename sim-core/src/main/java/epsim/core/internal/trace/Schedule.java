package epsim.core.internal.trace;

import epsim.core.Options;
import java.util.List;

/**
 * Every decision of one run, by name. With the program it determines the run, whatever the search strategies do in
 * another release.
 *
 * @param memory never {@code ANY}
 * @param switching never {@code ANY}
 * @param choices one for each step after the first, and one for each value
 */
public record Schedule(Options.Memory memory, Options.Switching switching, List<Choice> choices) {
    public Schedule with(List<Choice> otherChoices) {
        return new Schedule(memory, switching, otherChoices);
    }

    /** One decision. */
    public sealed interface Choice {
        /** A thread takes the next step. */
        record Step(String thread) implements Choice {}

        /** The pending event of this text happens; if there are several, the one with {@code skip} older ones. */
        record Event(String text, int skip) implements Choice {}

        /** A fault point, an allocator or {@code Sim.choose} takes this option. 0 is the harmless one. */
        record Value(String name, int option) implements Choice {}
    }
}
