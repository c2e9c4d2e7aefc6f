package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.trace.Schedule.Choice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a run that resembles the schedule of a program that has since changed. Such a change mostly adds or removes a
 * few steps, so it keeps the order of the turns and varies their lengths. From some step on, a seeded strategy decides.
 */
public final class GuidedChooser implements Chooser {
    private final Chooser guide;
    private final Chooser afterwards;
    private int guidedSteps;

    public GuidedChooser(List<Choice> old, Prng random, Chooser afterwards) {
        List<Choice> varied = vary(old, random);
        guide = new LooseFollower(varied);
        this.afterwards = afterwards;
        guidedSteps = random.oneIn(2) ? Integer.MAX_VALUE : random.below(varied.size() + 1);
    }

    @Override
    public void created(Actor actor) {
        afterwards.created(actor);
    }

    @Override
    public @Nullable Actor pick(Ready ready, Actor previous) {
        return (guidedSteps-- > 0 ? guide : afterwards).pick(ready, previous);
    }

    @Override
    public int choose(Question question, String name, int options) {
        // The old values are mostly faults, without which the failure does not come.
        return guide.choose(question, name, options);
    }

    private static List<Choice> vary(List<Choice> old, Prng random) {
        int odds = 1 << random.below(4);
        List<Choice> varied = new ArrayList<>();
        for (int start = 0, end = 0; start < old.size(); start = end) {
            Choice choice = old.get(start);
            while (end < old.size() && old.get(end).equals(choice)) {
                end++;
            }
            int length = end - start;
            boolean changes = choice instanceof Choice.Step && random.oneIn(odds);
            varied.addAll(Collections.nCopies(changes ? otherLength(length, random) : length, choice));
        }
        return varied;
    }

    /** Small changes are the likeliest. Steps beyond the one in which a thread begins to wait are passed over. */
    private static int otherLength(int length, Prng random) {
        int change = 1 + random.below(1 << random.below(Integer.SIZE - Integer.numberOfLeadingZeros(length) + 3));
        return random.oneIn(3) ? Math.max(0, length - change) : length + change;
    }
}
