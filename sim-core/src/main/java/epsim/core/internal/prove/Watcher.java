package epsim.core.internal.prove;

import epsim.core.Field;
import epsim.core.internal.engine.Observer;
import epsim.core.internal.engine.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what the engine observes in one run into footprints and a state hash. */
final class Watcher implements Observer {
    final StateHash state = new StateHash();
    final Footprint.Builder footprint = new Footprint.Builder();
    final List<Task> joined = new ArrayList<>(0);
    private final boolean reportsRaces;

    /** Steps of the prefix are in the tree already. */
    boolean gathering;

    boolean sawQuiescence;
    boolean sawRedundantLap;
    Contended contended;

    Watcher(Contended contended, boolean reportsRaces) {
        this.contended = contended;
        this.reportsRaces = reportsRaces;
    }

    @Override
    public void read(long location, long value) {
        state.learn(value);
        touched(location, false);
    }

    @Override
    public void wrote(long location, long before, long after) {
        state.changed(location, before, after);
        touched(location, true);
    }

    @Override
    public void touched(long location, boolean write) {
        if (gathering) {
            footprint.access(location, write);
        }
    }

    @Override
    public void made(long identity) {
        state.made(identity);
    }

    @Override
    public void acquired(long lock) {
        state.changed(lock, 0, 1);
        if (gathering) {
            footprint.acquired(lock);
        }
    }

    @Override
    public void released(long lock) {
        state.changed(lock, 1, 0);
        if (gathering) {
            footprint.released(lock);
        }
    }

    @Override
    public void tried(long lock, String name, boolean isFree) {
        state.learn(isFree ? 1 : 0);
        touched(lock, true);
        if (!contended.triedLocks().contains(name)) {
            contended = contended.withLock(name);
        }
    }

    @Override
    public void joined(Task thread) {
        joined.add(thread);
    }

    @Override
    public void quiescent() {
        sawQuiescence = true;
    }

    @Override
    public void redundant() {
        sawRedundantLap = true;
    }

    @Override
    public boolean raced(@Nullable Field earlier, @Nullable Field later) {
        if (!contended.includes(earlier) || !contended.includes(later)) {
            contended = contended.withField(earlier).withField(later);
        }
        return reportsRaces;
    }

    @Override
    public long identify(Object value) {
        return state.contents.hash(value);
    }

    @Override
    public long knowledge() {
        return state.knowledge;
    }

    @Override
    public void forget(long knowledge) {
        state.knowledge = knowledge;
    }
}
