package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.trace.Schedule;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Follows a schedule as far as it applies. A step or event that is not on offer is passed over, and values are handed
 * out by name. Once the schedule is used up, each thread runs until it waits, and faults come last.
 */
public final class LooseFollower implements Chooser {
    /** After this many steps in a row a thread gives way, so that one that never waits cannot starve the rest. */
    private static final int LONGEST_TURN = 1000;

    private final Deque<Schedule.Choice> steps = new ArrayDeque<>();
    private final Map<String, Deque<Integer>> values = new LinkedHashMap<>();
    private int freeSteps;

    public LooseFollower(List<Schedule.Choice> choices) {
        for (Schedule.Choice choice : choices) {
            if (choice instanceof Schedule.Choice.Value value) {
                values.computeIfAbsent(value.name(), name -> new ArrayDeque<>()).add(value.option());
            } else {
                steps.add(choice);
            }
        }
    }

    @Override
    public Actor pick(Ready ready, Actor previous) {
        while (!steps.isEmpty()) {
            Schedule.Choice choice = steps.remove();
            Actor actor = ChoiceNames.find(choice, ready);
            if (actor == null && choice instanceof Schedule.Choice.Event event && event.skip() > 0) {
                actor = ChoiceNames.find(new Schedule.Choice.Event(event.text(), 0), ready);
            }
            if (actor != null) {
                return actor;
            }
        }
        if (ready.actors.size() == 0) {
            return ready.faults.get(0);
        }
        if (++freeSteps % LONGEST_TURN == 0) {
            return ready.actors.get(freeSteps / LONGEST_TURN % ready.actors.size());
        }
        if (previous.isReady()) {
            return previous;
        }
        return ready.all().stream()
                .filter(ThreadActor.class::isInstance)
                .findFirst()
                .orElseGet(() -> ready.actors.get(0));
    }

    @Override
    public int choose(Question question, String name, int options) {
        Deque<Integer> remaining = values.get(name);
        return remaining == null || remaining.isEmpty() ? 0 : Math.floorMod(remaining.remove(), options);
    }
}
