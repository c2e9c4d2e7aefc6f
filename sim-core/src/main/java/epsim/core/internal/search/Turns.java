package epsim.core.internal.search;

import epsim.core.internal.trace.Schedule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A run as the turns that its threads and events took. Unlike a count of steps, that still fits a program that has a few steps more. */
public record Turns(Schedule schedule, List<Turn> turns) {
    /**
     * Consecutive steps of one thread, or one event.
     *
     * @param preempted whether it could have gone on
     */
    record Turn(Schedule.Choice actor, int steps, boolean preempted) {}

    /** {@code preemptions} has the place of each choice that passed over an actor which could have gone on. */
    static Turns of(Schedule schedule, BitSet preemptions) {
        List<Turn> turns = new ArrayList<>();
        for (int index = 0; index < schedule.choices().size(); index++) {
            Schedule.Choice choice = schedule.choices().get(index);
            if (choice instanceof Schedule.Choice.Value) {
                continue;
            }
            int steps = 1;
            if (!turns.isEmpty()) {
                Turn last = turns.remove(turns.size() - 1);
                if (choice instanceof Schedule.Choice.Step && choice.equals(last.actor())) {
                    steps += last.steps();
                } else {
                    turns.add(new Turn(last.actor(), last.steps(), preemptions.get(index)));
                }
            }
            turns.add(new Turn(choice, steps, false));
        }
        return new Turns(schedule, List.copyOf(turns));
    }
}
