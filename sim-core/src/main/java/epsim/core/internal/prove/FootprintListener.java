package epsim.core.internal.prove;

import epsim.core.Field;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what the engine observes in one run into footprints and a state hash. */
final class FootprintListener extends ListenerWithRaces {
    final StateHash state = new StateHash();
    final Footprint.Builder footprint = new Footprint.Builder();
    final List<Integer> joined = new ArrayList<>(0);
    private final boolean reportsRaces;

    /** Steps of the prefix are in the tree already. */
    boolean gathering;

    boolean sawQuiescence;
    boolean sawRedundantLap;
    Contended contended;

    FootprintListener(Contended contended, boolean reportsRaces) {
        this.contended = contended;
        this.reportsRaces = reportsRaces;
    }

    @Override
    public void read(Store store, int location) {
        state.learn(store.peek(location));
        touched(store.id(location), false);
    }

    @Override
    public void wrote(Store store, int location, long before) {
        state.changed(store.id(location), before, store.peek(location));
        touched(store.id(location), true);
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
    public void locked(long lock, String name) {
        state.changed(lock, 0, 1);
        if (gathering) {
            footprint.acquired(lock);
        }
    }

    @Override
    public void unlocked(long lock, String name) {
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
    public void joined(int threadSerial) {
        joined.add(threadSerial);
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
    public boolean comparesStates() {
        return true;
    }

    @Override
    public long identify(Object value, long otherwise) {
        return state.contents.hash(value) | 1;
    }

    @Override
    public long knowledge() {
        return state.knowledge;
    }

    @Override
    public void forget(long knowledgeAtEntry, long cursor) {
        state.knowledge = Mix.of(knowledgeAtEntry, cursor);
    }
}
