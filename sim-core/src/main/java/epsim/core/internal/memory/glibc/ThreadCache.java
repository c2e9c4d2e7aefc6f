package epsim.core.internal.memory.glibc;

import static epsim.core.internal.memory.glibc.Chunks.HEADER;
import static epsim.core.internal.memory.glibc.Chunks.MINIMUM;

/** The tcache: for each size up to 1040, a stack of at most seven chunks that still count as in use. */
record ThreadCache(Chunks chunks, long state) {
    static final long STATE_SIZE = 64 * 16;

    private static final long LARGEST = 1040;
    private static final int DEPTH = 7;

    /** Marks a cached block in its second word. glibc draws it at random. */
    private static final long KEY = 0x7c3a_91d5_e2b8_46f1L;

    boolean has(long size) {
        return covers(size) && chunks.load(count(size)) > 0;
    }

    boolean hasRoom(long size) {
        return covers(size) && chunks.load(count(size)) < DEPTH;
    }

    long take(long size) {
        long block = chunks.load(first(size));
        chunks.check(Chunks.isAligned(block), "malloc(): unaligned tcache chunk detected");
        chunks.store(first(size), next(block));
        chunks.store(count(size), chunks.load(count(size)) - 1);
        chunks.store(block + 8, 0);
        return block - HEADER;
    }

    void put(long chunk, long size) {
        long block = chunk + HEADER;
        chunks.store(block + 8, KEY);
        chunks.store(block, Chunks.mangle(block, chunks.load(first(size))));
        chunks.store(first(size), block);
        chunks.store(count(size), chunks.load(count(size)) + 1);
    }

    /** A write after free that hits the key hides the second free. */
    void checkNotCached(long chunk, long size) {
        long block = chunk + HEADER;
        if (!covers(size) || chunks.load(block + 8) != KEY) {
            return;
        }
        int seen = 0;
        for (long cached = chunks.load(first(size)); cached != 0; cached = next(cached)) {
            chunks.check(seen++ < DEPTH, "free(): too many chunks detected in tcache");
            chunks.check(Chunks.isAligned(cached), "free(): unaligned chunk detected in tcache 2");
            chunks.check(cached != block, "free(): double free detected in tcache 2");
        }
    }

    private static boolean covers(long size) {
        return !Chunks.below(LARGEST, size);
    }

    private long next(long block) {
        return Chunks.mangle(block, chunks.load(block));
    }

    private long count(long size) {
        return state + size - MINIMUM;
    }

    private long first(long size) {
        return count(size) + 8;
    }
}
