package epsim.core.internal.memory.glibc;

import static epsim.core.internal.memory.glibc.Chunks.MINIMUM;
import static epsim.core.internal.memory.glibc.Chunks.PAGE;
import static epsim.core.internal.memory.glibc.Chunks.below;

/** The free chunk at the end of the heap, which grows and shrinks with the program break. */
final class Top {
    static final long STATE_SIZE = 16;

    /** {@code M_TOP_PAD}, and also {@code M_TRIM_THRESHOLD}. */
    private static final long PAD = 128 * 1024;

    /** A real heap opens with the tcache's own chunk. Leaving its place empty keeps the page offsets of the others. */
    private static final long FIRST_CHUNK = 0x290;

    private static final long FIRST_BREAK = PAD + PAGE;
    private static final long LARGEST_HEAP = (1L << 32) - 2 * PAGE;

    private final RawMemory memory;
    private final Chunks chunks;
    private final long pointer;
    private final long systemMemory;
    private final long heapStart;

    Top(RawMemory memory, Chunks chunks, long state, long heapStart) {
        this.memory = memory;
        this.chunks = chunks;
        this.pointer = state;
        this.systemMemory = state + 8;
        this.heapStart = heapStart;
    }

    long chunk() {
        long chunk = chunks.load(pointer);
        if (chunk == 0) {
            chunk = heapStart + FIRST_CHUNK;
            chunks.store(systemMemory, FIRST_BREAK);
            moveTo(chunk, FIRST_BREAK - FIRST_CHUNK);
        }
        return chunk;
    }

    /** The size of the whole heap, which no sound chunk exceeds. */
    long systemMemory() {
        return chunks.load(systemMemory);
    }

    void moveTo(long chunk, long size) {
        chunks.store(pointer, chunk);
        chunks.setHead(chunk, size);
    }

    /** Cuts a chunk off the front, or returns NULL if too little would be left. */
    long take(long size) {
        long victim = chunk();
        long available = chunks.size(victim);
        chunks.check(!below(systemMemory(), available), "malloc(): corrupted top size");
        if (available < size + MINIMUM) {
            return 0;
        }
        chunks.setHead(victim, size);
        moveTo(victim + size, available - size);
        return victim;
    }

    /** {@code sysmalloc}: makes room for a chunk of this size. False if the heap is as large as it can be. */
    boolean grow(long size) {
        long chunk = chunk();
        long available = chunks.size(chunk);
        chunks.check(
                available >= MINIMUM && chunks.previousInUse(chunk) && (chunk + available) % PAGE == 0,
                "Fatal glibc error: malloc assertion failure in sysmalloc");
        long more = (size + PAD + MINIMUM - available + PAGE - 1) & -PAGE;
        if (systemMemory() + more > LARGEST_HEAP) {
            return false;
        }
        resize(chunk, available, more);
        return true;
    }

    /** {@code systrim}: pages that go back to the system come back as zeros. */
    void trim() {
        long chunk = chunk();
        long available = chunks.size(chunk);
        long spare = (available - MINIMUM - 1 - PAD) & -PAGE;
        if (spare > 0 && chunk + available == heapStart + systemMemory()) {
            memory.zero(chunk + available - spare, spare);
            resize(chunk, available, -spare);
        }
    }

    private void resize(long chunk, long size, long change) {
        chunks.store(systemMemory, systemMemory() + change);
        chunks.setHead(chunk, size + change);
    }
}
