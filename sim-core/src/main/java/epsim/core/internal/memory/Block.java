package epsim.core.internal.memory;

import epsim.core.internal.state.Store;
import org.jspecify.annotations.Nullable;

/** One allocation. It is remembered after it is freed, until its memory is handed out again. */
final class Block extends Region {
    /** What has become of it. It is kept in a tracked location, so that loops and searches see it change. */
    enum State {
        LIVE,
        /** Freed, with its contents as they were. For a large block, what the allocator did is not decided yet. */
        FREED,
        KEPT,
        UNMAPPED,
        REUSED
    }

    private final String name;
    final int stateLocation;
    final boolean isGlobal;

    State state = State.LIVE;

    /** The {@link Store#period} in which its state was last read. */
    int stateReadIn;

    /** Set if a pool has carved slots out of it. */
    SlotPool.@Nullable Span span;

    Block(long start, long size, String name, int stateLocation, boolean isGlobal) {
        super(start, size, null);
        this.name = name;
        this.stateLocation = stateLocation;
        this.isGlobal = isGlobal;
        usable = true;
    }

    @Override
    String givenName() {
        return name;
    }

    void change(Store store, State newState) {
        state = newState;
        usable = false;
        store.write(stateLocation, newState.compareTo(State.LIVE));
    }

    /** The slot at this address, or else the block itself. */
    Region regionAt(long address) {
        PoolSlot slot = span == null ? null : span.slotAt(address);
        return slot == null ? this : slot;
    }

    /** Where an address lies, in ASan's words. */
    String locate(long address) {
        String place = address < start
                ? start - address + " bytes before"
                : address >= end ? address - end + " bytes after" : address - start + " bytes inside of";
        return place + " " + size() + "-byte region";
    }
}
