package epsim.core.internal.search;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ActorSet;
import epsim.core.internal.schedule.ThreadActor;

/**
 * Partial order sampling (Yuan, Yang and Gu, 2018): each pending step has a random priority, and the highest runs. Then
 * the thread's next step draws anew, and so does each step that raced with it, which here means one that waits at the
 * same lock, atomic or field. Steps that conflict with nothing keep their priority, and so can wait for long.
 */
final class Pos extends SeededChooser {
    Pos(Prng random, int horizon) {
        super(random, horizon);
    }

    @Override
    Actor pickAmong(ActorSet ready, Actor previous, int step) {
        Actor pick = highest(ready);
        if (pick instanceof ThreadActor task) {
            Object target = task.target();
            pick.priority = newPriority();
            for (int i = 0; target != null && i < ready.size(); i++) {
                if (ready.get(i) instanceof ThreadActor other && other != task && other.target() == target) {
                    other.priority = newPriority();
                }
            }
        }
        return pick;
    }
}
