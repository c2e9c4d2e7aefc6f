package epsim.core.internal.memory.glibc;

import static epsim.core.internal.memory.glibc.Chunks.FORWARD;
import static epsim.core.internal.memory.glibc.Chunks.MINIMUM;

import java.util.function.LongConsumer;

/** Stacks of small chunks that the tcache had no room for. They are not merged until the allocator needs space. */
final class FastBins {
    static final long STATE_SIZE = 8 * 8;

    private static final long LARGEST = 128;

    private final Chunks chunks;
    private final long filled;

    FastBins(Chunks chunks, long state) {
        this.chunks = chunks;
        this.filled = state;
    }

    static boolean covers(long size) {
        return !Chunks.below(LARGEST, size);
    }

    /** As {@code have_fastchunks}, it stays true until {@link #drain}. */
    boolean mayHaveChunks() {
        return chunks.load(filled) != 0;
    }

    void put(long chunk, long size) {
        long old = chunks.load(first(size));
        chunks.check(old != chunk, "double free or corruption (fasttop)");
        chunks.store(filled, 1);
        chunks.store(chunk + FORWARD, Chunks.mangle(chunk + FORWARD, old));
        chunks.store(first(size), chunk);
    }

    /** Takes a chunk, or returns NULL, and moves others of that size to the tcache. */
    long take(long size, ThreadCache cache) {
        long victim = pop(size, "malloc(): unaligned fastbin chunk detected 2");
        if (victim == 0) {
            return 0;
        }
        chunks.check(belongs(victim, size), "malloc(): memory corruption (fast)");
        while (cache.hasRoom(size)) {
            long spare = pop(size, "malloc(): unaligned fastbin chunk detected 3");
            if (spare == 0) {
                break;
            }
            cache.put(spare, size);
        }
        return victim;
    }

    /** Empties every bin into {@code merge}, as {@code malloc_consolidate} does. */
    void drain(LongConsumer merge) {
        chunks.store(filled, 0);
        for (long size = MINIMUM; size <= LARGEST; size += 16) {
            long chunk = chunks.load(first(size));
            chunks.store(first(size), 0);
            for (int links = 0; chunk != 0; links++) {
                chunks.checkProgress(links);
                chunks.check(Chunks.isAligned(chunk), "malloc_consolidate(): unaligned fastbin chunk detected");
                chunks.check(belongs(chunk, size), "malloc_consolidate(): invalid chunk size");
                long next = next(chunk);
                merge.accept(chunk);
                chunk = next;
            }
        }
    }

    private long pop(long size, String ifUnaligned) {
        long chunk = chunks.load(first(size));
        if (chunk != 0) {
            chunks.check(Chunks.isAligned(chunk), ifUnaligned);
            chunks.store(first(size), next(chunk));
        }
        return chunk;
    }

    /** glibc computes the bin from the low half of the size word. */
    private boolean belongs(long chunk, long size) {
        return (chunks.head(chunk) & 0xffff_fff0L) == size;
    }

    private long next(long chunk) {
        return Chunks.mangle(chunk + FORWARD, chunks.load(chunk + FORWARD));
    }

    private long first(long size) {
        return filled + size / 2 - 8;
    }
}
