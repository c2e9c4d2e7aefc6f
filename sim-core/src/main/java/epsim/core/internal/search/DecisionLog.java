package epsim.core.internal.search;

import com.google.common.primitives.Ints;
import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Ready;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps another chooser's decisions as bare numbers, which is cheap, so that the run can be made again with names. */
public final class DecisionLog implements Chooser {
    private final Chooser chooser;
    private int[] decisions = new int[256];
    private int length;

    public DecisionLog(Chooser chooser) {
        this.chooser = chooser;
    }

    /** Repeats the decisions. If the run goes on beyond them, it is finished in the plainest way. */
    public Chooser playback() {
        Chooser afterwards = new LooseFollower(List.of());
        return new Chooser() {
            private int next;

            @Override
            public @Nullable Actor pick(Ready ready, Actor previous) {
                if (next == length) {
                    return afterwards.pick(ready, previous);
                }
                int serial = decisions[next++];
                return ready.all().stream()
                        .filter(actor -> actor.serial == serial)
                        .findFirst()
                        .orElseThrow();
            }

            @Override
            public int choose(Question question, String name, int options) {
                return next == length ? 0 : decisions[next++];
            }
        };
    }

    @Override
    public void created(Actor actor) {
        chooser.created(actor);
    }

    @Override
    public @Nullable Actor pick(Ready ready, Actor previous) {
        Actor pick = chooser.pick(ready, previous);
        if (pick != null) {
            keep(pick.serial);
        }
        return pick;
    }

    @Override
    public int choose(Question question, String name, int options) {
        int option = chooser.choose(question, name, options);
        keep(option);
        return option;
    }

    private void keep(int decision) {
        decisions = Ints.ensureCapacity(decisions, length + 1, length);
        decisions[length++] = decision;
    }
}
