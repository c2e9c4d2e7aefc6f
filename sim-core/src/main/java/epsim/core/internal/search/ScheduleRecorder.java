package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.trace.Schedule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes down what another chooser decides. */
public final class ScheduleRecorder implements Chooser {
    private final Chooser chooser;
    private final List<Schedule.Choice> choices = new ArrayList<>();
    private final BitSet preemptions = new BitSet();
    private @Nullable Actor thread;
    private int forcedSwitches;
    private int faults;

    public ScheduleRecorder(Chooser chooser) {
        this.chooser = chooser;
    }

    public List<Schedule.Choice> choices() {
        return Collections.unmodifiableList(choices);
    }

    /** The recorded run, with the memory mode and the switch points of {@code like}. */
    public Turns turns(Schedule like) {
        return Turns.of(like.with(List.copyOf(choices)), preemptions);
    }

    /** How often a thread that could have gone on lost the processor to another. */
    int forcedSwitches() {
        return forcedSwitches;
    }

    /** How many choices took another option than the harmless one. */
    int faults() {
        return faults;
    }

    @Override
    public void created(Actor actor) {
        if (thread == null) {
            thread = actor;
        }
        chooser.created(actor);
    }

    @Override
    public @Nullable Actor pick(Ready ready, Actor previous) {
        Actor pick = chooser.pick(ready, previous);
        if (pick != null) {
            preemptions.set(choices.size(), pick != previous && previous.isReady());
            choices.add(ChoiceNames.nameOf(pick, ready));
        }
        if (pick instanceof ThreadActor) {
            forcedSwitches += thread != null && pick != thread && thread.isReady() ? 1 : 0;
            thread = pick;
        }
        return pick;
    }

    @Override
    public int choose(Question question, String name, int options) {
        int option = chooser.choose(question, name, options);
        if (option >= 0) {
            choices.add(new Schedule.Choice.Value(name, option));
            faults += option == 0 ? 0 : 1;
        }
        return option;
    }
}
