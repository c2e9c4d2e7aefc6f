package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.trace.Schedule;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a run near an earlier one, perhaps of a slightly different program. It has the same faults and the same order
 * of turns, and some of its preemptions come a few steps earlier or later. Variation 0 moves none.
 */
public final class NearbyFollower implements Chooser {
    /** How many steps more a turn that ended in a wait may take to get there. */
    private static final int SLACK = 64;

    private static final int WIDEST_MOVE_BITS = 6;

    private final Iterator<Turns.Turn> turns;
    private final LooseFollower rest;
    private final Prng random;
    private final int moveOdds;
    private final int widestMove;
    private final int patience;

    private Turns.@Nullable Turn turn;
    private int stepsLeft;
    private int waitsLeft;

    public NearbyFollower(Turns earlier, long variation) {
        turns = earlier.turns().iterator();
        rest = new LooseFollower(earlier.schedule().choices().stream()
                .filter(Schedule.Choice.Value.class::isInstance)
                .toList());
        random = new Prng(variation);
        int preemptions =
                (int) earlier.turns().stream().filter(Turns.Turn::preempted).count();
        moveOdds = Math.max(1, preemptions >> random.below(3));
        widestMove = variation == 0 ? 0 : 1 << random.below(WIDEST_MOVE_BITS);
        patience = variation == 0 ? SLACK : SLACK >> (2 * random.below(5));
        nextTurn();
    }

    @Override
    public Actor pick(Ready ready, Actor previous) {
        for (; turn != null; nextTurn()) {
            Actor actor = ChoiceNames.find(turn.actor(), ready);
            if (actor != null && stepsLeft > 0) {
                stepsLeft--;
                waitsLeft = 0;
                return actor;
            }
            // The thread before it may need a few steps more to wake this one, or to cause this event.
            if (actor == null && stepsLeft > 0 && waitsLeft > 0 && previous.isReady()) {
                waitsLeft--;
                return previous;
            }
        }
        return rest.pick(ready, previous);
    }

    @Override
    public int choose(Question question, String name, int options) {
        return rest.choose(question, name, options);
    }

    private void nextTurn() {
        turn = turns.hasNext() ? turns.next() : null;
        if (turn != null) {
            stepsLeft = stepsOf(turn);
            waitsLeft = patience;
        }
    }

    private int stepsOf(Turns.Turn next) {
        if (next.actor() instanceof Schedule.Choice.Event) {
            return 1;
        }
        if (!next.preempted()) {
            return next.steps() + SLACK;
        }
        return next.steps() + (random.oneIn(moveOdds) ? random.below(2 * widestMove + 1) - widestMove : 0);
    }
}
