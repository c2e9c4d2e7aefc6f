package epsim.core.internal.prove;

import epsim.core.Field;
import epsim.core.internal.observe.RaceDetector;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Turns what the engine observes in one run into footprints and a state hash. */
final class FootprintListener extends ListenerWithRaces {
    final StateHash state = new StateHash();
    final Footprint.Builder footprint = new Footprint.Builder();
    final List<Integer> joined = new ArrayList<>(0);
    final RunningStep step;
    private final boolean reportsRaces;

    /** What the round began with, which alone decides where its steps end. */
    private final Contended known;

    BooleanSupplier followsAllOthers = () -> true;

    /** Gives the identity of a location. */
    IntToLongFunction identities = location -> location;

    boolean sawQuiescence;
    boolean sawRedundantLap;
    Contended contended;

    FootprintListener(Contended contended, boolean reportsRaces, boolean hasPrefix) {
        this.contended = contended;
        known = contended;
        step = new RunningStep(contended.uses(), !hasPrefix);
        this.reportsRaces = reportsRaces;
    }

    @Override
    public void read(Store store, int location) {
        state.learn(store.peek(location));
        touched(store.id(location), false);
        used(store, location, false);
    }

    @Override
    public void wrote(Store store, int location, long before) {
        state.changed(store.id(location), before, store.peek(location));
        touched(store.id(location), true);
        if (location < store.size()) {
            // Nobody else can see a location while it is being made.
            used(store, location, true);
        }
    }

    private void used(Store store, int location, boolean write) {
        long object = store.objectOf(location);
        if (object != 0) {
            used(object, write);
        } else if (step.isEvent() || !known.usedByEvents().isEmpty()) {
            long id = store.id(location);
            if (known.usedByEvents().contains(id)) {
                step.useInHeap(id, write);
            } else if (step.isEvent()) {
                contended = contended.withUseByEvent(id);
            }
        }
    }

    @Override
    public void used(long object, boolean write) {
        if (!followsAllOthers.getAsBoolean()) {
            step.use(object, write);
        }
    }

    @Override
    public void mayBeNoticed() {
        step.becomeNoticeable();
    }

    @Override
    public void reachedGap(Store store, @Nullable Object target) {
        if (!known.usedByEvents().isEmpty()) {
            // An event may free a block here, so the next access has to look at its state again.
            store.beginLap();
        }
    }

    @Override
    public void accessed(int block, int location, long address, Field field, boolean write, long value) {
        super.accessed(block, location, address, field, write, value);
        if (block < 0) {
            used(address & ~7L, write);
        } else {
            step.access(identities.applyAsLong(block), address, field.size(), field, write);
        }
        if (known.hasRaces() && known.includes(field)) {
            step.becomeNoticeable();
        }
    }

    @Override
    public void filled(int block, int location, long address, int bytes) {
        super.filled(block, location, address, bytes);
        step.access(identities.applyAsLong(block), address, bytes, RaceDetector.FILLED, true);
    }

    @Override
    public void usedPartOf(int block) {
        super.usedPartOf(block);
        usedAsAWhole(block, false);
    }

    @Override
    public void wroteAllOf(int location, long address) {
        super.wroteAllOf(location, address);
        usedAsAWhole(location, true);
    }

    /** Taking a lock uses the block that it lies in, with no switch point of its own for that. */
    private void usedAsAWhole(int block, boolean write) {
        step.access(identities.applyAsLong(block), 0, 0, null, write);
        if (known.wholeBlocks()) {
            step.becomeNoticeable();
        }
    }

    @Override
    public void touched(long location, boolean write) {
        if (step.isNew()) {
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
        step.locked(lock, followsAllOthers.getAsBoolean());
        usedLock(name);
        if (step.isNew()) {
            footprint.acquired(lock);
        }
    }

    @Override
    public void unlocked(long lock, String name) {
        state.changed(lock, 1, 0);
        step.unlocked(lock, followsAllOthers.getAsBoolean());
        usedLock(name);
        if (step.isNew()) {
            footprint.released(lock);
        }
    }

    /** Whoever only tries a lock can see it being held. */
    private void usedLock(String name) {
        if (known.triedLocks().contains(name)) {
            step.becomeNoticeable();
        }
    }

    @Override
    public void tried(long lock, String name, boolean isFree) {
        state.learn(isFree ? 1 : 0);
        touched(lock, true);
        usedLock(name);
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
