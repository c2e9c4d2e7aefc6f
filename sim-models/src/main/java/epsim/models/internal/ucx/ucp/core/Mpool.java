package epsim.models.internal.ucx.ucp.core;

import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Pool;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Memtrack;

/** {@code ucs_mpool_t} and {@code ucs_strided_alloc_t}: slots in chunks that are freed only with the pool. */
@Upstream(file = "src/ucs/datastruct/mpool.c")
final class Mpool {
    private static final int SLOTS_PER_CHUNK = 128;

    private final Heap heap;
    private final String name;
    private final long slotSize;
    private final Pool slots;
    private final Channel<Long> chunks;

    Mpool(Sim sim, String name, long slotSize) {
        this.name = name;
        this.slotSize = slotSize;
        heap = sim.heap();
        slots = heap.pool(name, slotSize);
        chunks = sim.channel();
    }

    /** Returns NULL if memory runs out. */
    long get() {
        if (!slots.hasFreeSlot()) {
            grow();
        }
        return slots.take();
    }

    void put(long slot) {
        slots.release(slot);
    }

    /** Slots that are still in use go with their chunk; upstream only warns of them. */
    @Upstream("ucs_mpool_cleanup")
    void cleanup() {
        for (long chunk : chunks.snapshot()) {
            Memtrack.free(heap, chunk);
        }
    }

    /** As {@link #cleanup}, for a pool of which the application holds no slot, so that one in use is UCP's own leak. */
    void cleanupEmpty() {
        slots.expectAllReleased();
        cleanup();
    }

    @Upstream("ucs_mpool_grow")
    private void grow() {
        long chunk = Memtrack.malloc(heap, SLOTS_PER_CHUNK * slotSize, name);
        if (chunk != 0) {
            chunks.add(chunk);
            slots.addRegion(chunk, SLOTS_PER_CHUNK);
        }
    }
}
