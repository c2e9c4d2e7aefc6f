package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a schedule, and gives the run up at the first choice that is not on offer. */
public final class ExactFollower implements Chooser {
    private static final int MOST_LISTED = 6;

    private final List<Schedule.Choice> choices;
    private int next;
    private @Nullable String foundInstead;

    public ExactFollower(Schedule schedule) {
        choices = schedule.choices();
    }

    /** Once the run is over: how it compares with the schedule. */
    public Replay verdict(Trace trace) {
        if (foundInstead == null && next == choices.size()) {
            return new Replay.Followed(trace);
        }
        String expected = next < choices.size() ? ChoiceNames.describe(choices.get(next)) : "the end of the run";
        return new Replay.Diverged(
                next + 1, expected, foundInstead == null ? "the end of the run" : foundInstead, trace);
    }

    @Override
    public @Nullable Actor pick(Ready ready, Actor previous) {
        Actor actor = next < choices.size() ? ChoiceNames.find(choices.get(next), ready) : null;
        if (actor == null) {
            foundInstead = ready.all().stream()
                            .limit(MOST_LISTED)
                            .map(each -> ChoiceNames.describe(ChoiceNames.nameOf(each, ready)))
                            .collect(Collectors.joining(" or "))
                    + (ready.size() > MOST_LISTED ? " or " + (ready.size() - MOST_LISTED) + " more" : "");
        } else {
            next++;
        }
        return actor;
    }

    @Override
    public int choose(Question question, String name, int options) {
        if (next < choices.size()
                && choices.get(next) instanceof Schedule.Choice.Value value
                && value.name().equals(name)
                && value.option() >= 0
                && value.option() < options) {
            next++;
            return value.option();
        }
        foundInstead = "one of the " + options + " options of '" + name + "'";
        return -1;
    }
}
