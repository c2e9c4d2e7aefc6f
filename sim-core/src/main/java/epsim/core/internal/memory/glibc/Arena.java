package epsim.core.internal.memory.glibc;

import static com.google.common.base.Preconditions.checkArgument;
import static epsim.core.internal.memory.glibc.Chunks.FLAGS;
import static epsim.core.internal.memory.glibc.Chunks.HEADER;
import static epsim.core.internal.memory.glibc.Chunks.MAPPED;
import static epsim.core.internal.memory.glibc.Chunks.MINIMUM;
import static epsim.core.internal.memory.glibc.Chunks.OTHER_ARENA;
import static epsim.core.internal.memory.glibc.Chunks.PAGE;
import static epsim.core.internal.memory.glibc.Chunks.PREVIOUS_IN_USE;
import static epsim.core.internal.memory.glibc.Chunks.PREVIOUS_SIZE;
import static epsim.core.internal.memory.glibc.Chunks.SIZE;
import static epsim.core.internal.memory.glibc.Chunks.below;

/**
 * glibc's main arena and one tcache, for requests below the mmap threshold. It picks the chunks that glibc picks and
 * makes its checks in the same order, so damage to a header ends in the same message.
 *
 * <p>All state lives in the first page at {@code base}, and zeros there are a new arena. One instance therefore serves
 * any number of runs. The heap starts on the second page.
 */
public final class Arena {
    /** Freeing into a chunk this large also merges the fast bins and trims the heap. */
    private static final long CONSOLIDATION_THRESHOLD = 64 * 1024;

    private static final int MOST_SORTED_AT_ONCE = 10_000;

    /** Stands for the header of a secondary heap, which glibc looks for below the main one, where nothing is mapped. */
    private static final long NO_SUCH_HEAP = 0x400_0000;

    /** In place of a chunk, when the heap cannot grow. */
    private static final long NO_ROOM = -1;

    private final RawMemory memory;
    private final Chunks chunks;
    private final ThreadCache cache;
    private final FastBins fast;
    private final Bins bins;
    private final Top top;
    private final long lastRemainder;

    /** {@code base} is the start of a page, and the 4 GiB from there on are mapped. */
    public Arena(RawMemory memory, long base) {
        checkArgument(base % PAGE == 0, "an arena starts on a page boundary");
        long fastState = base + ThreadCache.STATE_SIZE;
        long topState = fastState + FastBins.STATE_SIZE;
        long binsState = topState + Top.STATE_SIZE;
        this.memory = memory;
        chunks = new Chunks(memory);
        cache = new ThreadCache(chunks, base);
        fast = new FastBins(chunks, fastState);
        top = new Top(memory, chunks, topState, base + PAGE);
        bins = new Bins(chunks, binsState);
        lastRemainder = binsState + Bins.STATE_SIZE;
    }

    /** Returns NULL if the heap is full. */
    public long malloc(long request) {
        long size = Chunks.sizeFor(request);
        long chunk = cache.has(size) ? cache.take(size) : allocate(size);
        return chunk == NO_ROOM ? 0 : chunk + HEADER;
    }

    /** Unlike {@link #malloc}, it does not look in the tcache first. */
    public long calloc(long request) {
        long size = Chunks.sizeFor(request);
        long chunk = allocate(size);
        if (chunk == NO_ROOM) {
            return 0;
        }
        long block = chunk + HEADER;
        memory.zero(block & ~7L, size - 8);
        return block;
    }

    /** Frees any address but NULL, trusting the header in front of it as far as glibc does. */
    public void free(long address) {
        long chunk = address - HEADER;
        long head = chunks.head(chunk);
        long size = head & ~FLAGS;
        if ((head & MAPPED) != 0) {
            checkUnmappable(chunk, size);
            return;
        }
        if ((head & OTHER_ARENA) != 0) {
            chunks.load(NO_SUCH_HEAP);
        }
        chunks.check(!below(-size, chunk) && Chunks.isAligned(chunk), "free(): invalid pointer");
        chunks.check(!below(size, MINIMUM) && Chunks.isAligned(size), "free(): invalid size");
        cache.checkNotCached(chunk, size);
        if (cache.hasRoom(size)) {
            cache.put(chunk, size);
        } else if (FastBins.covers(size)) {
            chunks.check(isPlausible(chunks.head(chunk + size)), "free(): invalid next size (fast)");
            fast.put(chunk, size);
        } else {
            freeAndMerge(chunk, size);
        }
    }

    /** {@code munmap_chunk}. No chunk of the arena is really mapped, so one that passes is merely lost. */
    private void checkUnmappable(long chunk, long size) {
        long offset = chunks.load(chunk + PREVIOUS_SIZE);
        chunks.check(
                ((chunk - offset) | (offset + size)) % PAGE == 0 && Long.bitCount((chunk + HEADER) % PAGE) <= 1,
                "munmap_chunk(): invalid pointer");
    }

    private void freeAndMerge(long chunk, long size) {
        long last = top.chunk();
        chunks.check(chunk != last, "double free or corruption (top)");
        chunks.check(below(chunk + size, last + chunks.size(last)), "double free or corruption (out)");
        long nextHead = chunks.head(chunk + size);
        chunks.check((nextHead & PREVIOUS_IN_USE) != 0, "double free or corruption (!prev)");
        chunks.check(isPlausible(nextHead), "free(): invalid next size (normal)");
        if (merge(chunk, Merging.FREED_CHUNK) >= CONSOLIDATION_THRESHOLD) {
            consolidate();
            top.trim();
        }
    }

    private boolean isPlausible(long head) {
        return below(HEADER, head) && below(head & ~FLAGS, top.systemMemory());
    }

    private void consolidate() {
        if (fast.mayHaveChunks()) {
            fast.drain(chunk -> merge(chunk, Merging.FAST_CHUNK));
        }
    }

    /** Joins a chunk with its free neighbours, files it as unsorted or as the new top, and returns its size. */
    private long merge(long freed, Merging merging) {
        long next = freed + chunks.size(freed);
        long nextSize = chunks.size(next);
        long chunk = freed;
        if (!chunks.previousInUse(freed)) {
            long previousSize = chunks.load(freed + PREVIOUS_SIZE);
            chunk -= previousSize;
            chunks.check(chunks.size(chunk) == previousSize, merging.previousSizeMessage);
            bins.unlink(chunk);
        }
        long size = next - chunk;
        if (next == top.chunk()) {
            top.moveTo(chunk, size + nextSize);
            return size + nextSize;
        }
        if (chunks.previousInUse(next + nextSize)) {
            chunks.store(next + SIZE, chunks.head(next) & ~PREVIOUS_IN_USE);
        } else {
            bins.unlink(next);
            size += nextSize;
        }
        if (merging == Merging.FREED_CHUNK) {
            bins.checkUnsorted("free(): corrupted unsorted chunks");
        }
        bins.addUnsorted(chunk, size);
        return size;
    }

    /** {@code _int_malloc}. */
    private long allocate(long size) {
        long chunk = FastBins.covers(size) ? fast.take(size, cache) : 0;
        if (!Bins.isSmall(size)) {
            consolidate();
        } else if (chunk == 0) {
            chunk = bins.takeSmall(size, cache);
        }
        while (chunk == 0) {
            chunk = takeUnsorted(size);
            if (chunk == 0) {
                chunk = takeSorted(size);
            }
            if (chunk == 0) {
                chunk = takeTop(size);
            }
        }
        return chunk;
    }

    /** Returns NULL if merging the fast bins may have made room elsewhere. */
    private long takeTop(long size) {
        long chunk = top.take(size);
        if (chunk != 0) {
            return chunk;
        }
        if (fast.mayHaveChunks()) {
            consolidate();
            return 0;
        }
        return top.grow(size) ? top.take(size) : NO_ROOM;
    }

    /** Sorts the unsorted chunks into their bins until one fits, or returns NULL. */
    private long takeUnsorted(long size) {
        boolean cached = false;
        for (int sorted = 0; sorted < MOST_SORTED_AT_ONCE; sorted++) {
            long victim = bins.oldestUnsorted();
            if (victim == 0) {
                break;
            }
            long available = removeUnsorted(victim);
            if (Bins.isSmall(size)
                    && !bins.hasUnsorted()
                    && victim == chunks.load(lastRemainder)
                    && available > size + MINIMUM) {
                split(victim, available, size);
                return victim;
            }
            if (available != size) {
                bins.sort(victim, available);
                continue;
            }
            chunks.markInUse(victim, size);
            if (!cache.hasRoom(size)) {
                return victim;
            }
            cache.put(victim, size);
            cached = true;
        }
        return cached ? cache.take(size) : 0;
    }

    private long removeUnsorted(long victim) {
        long size = chunks.size(victim);
        long limit = top.systemMemory();
        chunks.check(size > HEADER && size <= limit, "malloc(): invalid size (unsorted)");
        long nextHead = chunks.head(victim + size);
        chunks.check(nextHead >= HEADER && nextHead <= limit, "malloc(): invalid next size (unsorted)");
        chunks.check(
                (chunks.load(victim + size + PREVIOUS_SIZE) & ~FLAGS) == size,
                "malloc(): mismatching next->prev_size (unsorted)");
        bins.removeOldestUnsorted(victim);
        chunks.check((nextHead & PREVIOUS_IN_USE) == 0, "malloc(): invalid next->prev_inuse (unsorted)");
        return size;
    }

    /** Takes the smallest sorted chunk that is big enough, or returns NULL. */
    private long takeSorted(long size) {
        long victim = Bins.isSmall(size) ? 0 : bins.bestFit(size);
        boolean fromOwnBin = victim != 0;
        if (!fromOwnBin) {
            victim = bins.nextLarger(size);
        }
        if (victim == 0) {
            return 0;
        }
        long available = chunks.size(victim);
        chunks.check(!below(available, size), "Fatal glibc error: malloc assertion failure in _int_malloc");
        bins.unlink(victim);
        if (available - size < MINIMUM) {
            chunks.markInUse(victim, available);
        } else {
            bins.checkUnsorted(
                    fromOwnBin ? "malloc(): corrupted unsorted chunks" : "malloc(): corrupted unsorted chunks 2");
            split(victim, available, size);
        }
        return victim;
    }

    /** The rest of a small request's chunk is remembered, so that a run of small requests ends up side by side. */
    private void split(long victim, long available, long size) {
        chunks.setHead(victim, size);
        bins.addUnsorted(victim + size, available - size);
        if (Bins.isSmall(size)) {
            chunks.store(lastRemainder, victim + size);
        }
    }

    private enum Merging {
        FREED_CHUNK("corrupted size vs. prev_size while consolidating"),
        FAST_CHUNK("corrupted size vs. prev_size in fastbins");

        final String previousSizeMessage;

        Merging(String previousSizeMessage) {
            this.previousSizeMessage = previousSizeMessage;
        }
    }
}
