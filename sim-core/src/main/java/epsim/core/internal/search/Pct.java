package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ActorSet;
import epsim.core.internal.schedule.ThreadActor;
import java.util.Arrays;

/**
 * Probabilistic concurrency testing (Burckhardt, Kothari, Musuvathi and Nagarakatte, 2010): the ready actor of highest
 * priority runs, and at a few random steps the running thread drops below all others. Each event has a priority of its
 * own, and each run draws its depth.
 */
final class Pct extends SeededChooser {
    private static final int[] CHANGE_POINTS = {1, 1, 2, 2, 3, 5};

    private final int[] changeAt;
    private int changes;

    Pct(Prng random, int horizon) {
        super(random, horizon);
        changeAt = new int[CHANGE_POINTS[random.below(CHANGE_POINTS.length)]];
        for (int i = 0; i < changeAt.length; i++) {
            changeAt[i] = 1 + random.below(horizon);
        }
        Arrays.sort(changeAt);
    }

    @Override
    Actor pickAmong(ActorSet ready, Actor previous, int step) {
        if (changes < changeAt.length && changeAt[changes] <= step && previous instanceof ThreadActor) {
            previous.priority = - ++changes;
        }
        return highest(ready);
    }
}
