package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ActorSet;
import epsim.core.internal.schedule.EventActor;

/**
 * Picks at random. Each run draws how long a thread tends to keep the processor and how fast the device is against the
 * threads (swarm testing), because a uniform walk keeps them all in step and so reaches few states.
 */
final class RandomWalk extends SeededChooser {
    private static final int[] SWITCH_ODDS = {1, 2, 8, 32};
    private static final int[] DEVICE_ODDS = {1, 1, 4, 16};
    private static final int REDRAWS = 8;

    private final int switchOdds;
    private final int deviceOdds;

    RandomWalk(Prng random, int horizon) {
        super(random, horizon);
        switchOdds = SWITCH_ODDS[random.below(SWITCH_ODDS.length)];
        deviceOdds = DEVICE_ODDS[random.below(DEVICE_ODDS.length)];
    }

    @Override
    Actor pickAmong(ActorSet ready, Actor previous, int step) {
        if (ready.size() == 1) {
            return ready.get(0);
        }
        if (previous.isReady() && !random.oneIn(switchOdds)) {
            return previous;
        }
        Actor pick = ready.get(random.below(ready.size()));
        for (int draw = 0;
                pick instanceof EventActor && draw < REDRAWS * deviceOdds && !random.oneIn(deviceOdds);
                draw++) {
            pick = ready.get(random.below(ready.size()));
        }
        return pick;
    }
}
