package epsim.models.internal.libfabric.shm;

import static java.util.Objects.requireNonNull;

import epsim.core.Channel;
import org.jspecify.annotations.Nullable;

/** {@code smr_cmd_queue}. A sender claims a slot, fills it and commits it, and the owner takes slots in the order of the claims. */
final class CmdQueue {
    private static final long CLAIMED = 0;
    private static final long COMMITTED = 1;
    private static final long DISCARDED = 2;

    private final Shm shm;
    private final String name;
    private final Channel<Long> slots;

    /** The slots that are not {@link #CLAIMED} have an entry. */
    private final Channel<Seq> finished;

    private record Seq(long slot, long state) {}

    CmdQueue(Shm shm, String owner) {
        this.shm = shm;
        name = owner + ".cmd_queue";
        slots = shm.sim.channel();
        finished = shm.sim.channel();
    }

    boolean isFull() {
        return slots.size() >= shm.settings.queueSize();
    }

    /** Claims a slot, or returns null if the queue is full. */
    @Nullable
    SmrCmd next() {
        if (isFull()) {
            return null;
        }
        SmrCmd slot = SmrCmd.inSharedMemory(shm.heap, name);
        slots.add(slot.address());
        return slot;
    }

    void commit(SmrCmd slot) {
        finished.add(new Seq(slot.address(), COMMITTED));
    }

    /** Gives up a claim. The slot stays in the queue until its owner has passed it. */
    void discard(SmrCmd slot) {
        finished.add(new Seq(slot.address(), DISCARDED));
    }

    /** Whether {@link #head} would get anywhere. */
    boolean isReady() {
        return stateOfHead() != CLAIMED;
    }

    /** The oldest command, or null if there is none or its sender has not committed it. */
    @Nullable
    SmrCmd head() {
        while (stateOfHead() == DISCARDED) {
            release();
        }
        return stateOfHead() == COMMITTED ? new SmrCmd(shm.heap, requireNonNull(slots.peek())) : null;
    }

    /** Frees the oldest slot. */
    void release() {
        long slot = requireNonNull(slots.poll());
        finished.removeIf(seq -> seq.slot() == slot);
    }

    private long stateOfHead() {
        Long slot = slots.peek();
        if (slot != null) {
            for (Seq seq : finished.snapshot()) {
                if (seq.slot() == slot) {
                    return seq.state();
                }
            }
        }
        return CLAIMED;
    }
}
