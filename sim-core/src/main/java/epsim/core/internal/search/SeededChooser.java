package epsim.core.internal.search;

import epsim.core.Options;
import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ActorSet;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;

/**
 * What the seeded strategies share: fault rates, and when a fault strikes. Left to a strategy, a pending fault would
 * almost always come first, so each gets a step that is drawn evenly from the expected length of the run.
 */
public abstract sealed class SeededChooser implements Chooser permits RandomWalk, Pct, Pos {
    final Prng random;

    /** About how many steps a run takes. */
    final int horizon;

    private final int faultPointOdds;
    private int fairAfter;
    private int step;

    SeededChooser(Prng random, int horizon) {
        this.random = random;
        this.horizon = horizon;
        faultPointOdds = 2 << random.below(6);
        fairAfter = (int) Math.min(Integer.MAX_VALUE, 10L * horizon + 1000);
    }

    /** It turns fair by half the step limit at the latest, so that a run is not given up for the strategy's own bias. */
    public static SeededChooser of(Options.Strategy strategy, Prng random, int horizon, int stepLimit) {
        SeededChooser chooser = of(strategy, random, horizon);
        chooser.fairAfter = Math.min(chooser.fairAfter, stepLimit / 2);
        return chooser;
    }

    public static SeededChooser of(Options.Strategy strategy, Prng random, int horizon) {
        return switch (strategy) {
            case RANDOM -> new RandomWalk(random, horizon);
            case PCT -> new Pct(random, horizon);
            case POS -> new Pos(random, horizon);
            case MIX ->
                switch (random.below(8)) {
                    case 0, 1 -> new RandomWalk(random, horizon);
                    case 2, 3, 4 -> new Pct(random, horizon);
                    default -> new Pos(random, horizon);
                };
        };
    }

    /** Picks among threads and device events; there is at least one. */
    abstract Actor pickAmong(ActorSet ready, Actor previous, int step);

    @Override
    public final void created(Actor actor) {

        actor.priority =
                actor.isFault() ? step + random.below(Math.max(horizon - step, horizon / 4 + 1)) : newPriority();
    }

    @Override
    public final Actor pick(Ready ready, Actor previous) {
        step++;
        ActorSet actors = ready.actors;
        if (ready.faults.size() > 0) {
            Actor first = extreme(ready.faults, -1);
            if (first.priority <= step || actors.size() == 0) {
                return first;
            }
        }
        // Priorities can starve a thread behind one that is always busy, which a real scheduler does not.
        return step > fairAfter ? actors.get(random.below(actors.size())) : pickAmong(actors, previous, step);
    }

    @Override
    public final int choose(Question question, String name, int options) {
        return switch (question) {
            case FAULT_EVENT -> random.oneIn(5) ? 0 : 1;
            case FAULT_POINT -> random.oneIn(faultPointOdds) ? 1 : 0;
            case FREE -> random.below(options);
        };
    }

    /** Never negative. */
    final long newPriority() {
        return random.next() >>> 2;
    }

    static Actor highest(ActorSet actors) {
        return extreme(actors, 1);
    }

    private static Actor extreme(ActorSet actors, int sign) {
        Actor best = actors.get(0);
        for (int i = 1; i < actors.size(); i++) {
            if (sign * actors.get(i).priority > sign * best.priority) {
                best = actors.get(i);
            }
        }
        return best;
    }
}
