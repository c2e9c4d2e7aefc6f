package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ActorSet;
import epsim.core.internal.schedule.EventActor;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.trace.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates between the actors of a run and the names in a schedule. */
public final class ChoiceNames {
    private ChoiceNames() {}

    public static Schedule.Choice nameOf(Actor actor, Ready ready) {
        if (actor instanceof ThreadActor) {
            return new Schedule.Choice.Step(actor.name());
        }
        return new Schedule.Choice.Event(
                actor.name(), eventsNamed(actor.name(), ready).indexOf(actor));
    }

    /** The ready actor that a choice names. */
    static @Nullable Actor find(Schedule.Choice choice, Ready ready) {
        if (choice instanceof Schedule.Choice.Step step) {
            for (int i = 0; i < ready.actors.size(); i++) {
                if (ready.actors.get(i) instanceof ThreadActor task
                        && task.name().equals(step.thread())) {
                    return task;
                }
            }
        } else if (choice instanceof Schedule.Choice.Event event) {
            List<Actor> namesakes = eventsNamed(event.text(), ready);
            return event.skip() >= 0 && event.skip() < namesakes.size() ? namesakes.get(event.skip()) : null;
        }
        return null;
    }

    static String describe(Schedule.Choice choice) {
        if (choice instanceof Schedule.Choice.Step step) {
            return "a step of " + step.thread();
        } else if (choice instanceof Schedule.Choice.Event event) {
            return "the event '" + event.text() + "'"
                    + (event.skip() == 0 ? "" : " (number " + (event.skip() + 1L) + ")");
        }
        Schedule.Choice.Value value = (Schedule.Choice.Value) choice;
        return "option " + value.option() + " of '" + value.name() + "'";
    }

    private static List<Actor> eventsNamed(String text, Ready ready) {
        List<Actor> events = new ArrayList<>(1);
        for (ActorSet set : List.of(ready.actors, ready.faults)) {
            for (int i = 0; i < set.size(); i++) {
                if (set.get(i) instanceof EventActor event && event.name().equals(text)) {
                    events.add(event);
                }
            }
        }
        events.sort(Comparator.comparingInt(event -> event.serial));
        return events;
    }
}
