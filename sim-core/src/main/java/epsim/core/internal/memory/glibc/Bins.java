package epsim.core.internal.memory.glibc;

import static epsim.core.internal.memory.glibc.Chunks.BACK;
import static epsim.core.internal.memory.glibc.Chunks.BACK_SIZE;
import static epsim.core.internal.memory.glibc.Chunks.FORWARD;
import static epsim.core.internal.memory.glibc.Chunks.FORWARD_SIZE;
import static epsim.core.internal.memory.glibc.Chunks.PREVIOUS_IN_USE;
import static epsim.core.internal.memory.glibc.Chunks.PREVIOUS_SIZE;
import static epsim.core.internal.memory.glibc.Chunks.below;

/**
 * The doubly linked lists of merged free chunks: the unsorted bin, a bin per small size, and large bins that are kept
 * in descending order, with a second list that skips chunks of equal size. A bin's head poses as a chunk.
 */
final class Bins {
    private static final int COUNT = 128;
    private static final long SMALLEST_LARGE = 1024;

    static final long STATE_SIZE = 16 + COUNT * 16;

    private final Chunks chunks;

    /** Two words with a bit for each bin that may have chunks. The bins' links follow. */
    private final long map;

    private final long unsorted;

    Bins(Chunks chunks, long state) {
        this.chunks = chunks;
        this.map = state;
        this.unsorted = bin(1);
    }

    static boolean isSmall(long size) {
        return below(size, SMALLEST_LARGE);
    }

    /** Takes the oldest chunk of a small size, or returns NULL, and moves others of that size to the tcache. */
    long takeSmall(long size, ThreadCache cache) {
        long bin = bin(index(size));
        long victim = back(bin);
        if (victim == bin) {
            return 0;
        }
        chunks.check(forward(back(victim)) == victim, "malloc(): smallbin double linked list corrupted");
        chunks.markInUse(victim, size);
        join(back(victim), bin);
        while (cache.hasRoom(size) && back(bin) != bin) {
            long spare = back(bin);
            chunks.markInUse(spare, size);
            join(back(spare), bin);
            cache.put(spare, size);
        }
        return victim;
    }

    /** The oldest unsorted chunk, or NULL. */
    long oldestUnsorted() {
        long chunk = back(unsorted);
        return chunk == unsorted ? 0 : chunk;
    }

    boolean hasUnsorted() {
        return oldestUnsorted() != 0;
    }

    void removeOldestUnsorted(long chunk) {
        long newer = back(chunk);
        chunks.check(
                forward(newer) == chunk && forward(chunk) == unsorted,
                "malloc(): unsorted double linked list corrupted");
        join(newer, unsorted);
    }

    void checkUnsorted(String glibcMessage) {
        chunks.check(back(forward(unsorted)) == unsorted, glibcMessage);
    }

    void addUnsorted(long chunk, long size) {
        long newest = forward(unsorted);
        join(chunk, newest);
        join(unsorted, chunk);
        if (!isSmall(size)) {
            chunks.store(chunk + FORWARD_SIZE, 0);
            chunks.store(chunk + BACK_SIZE, 0);
        }
        chunks.setFreeSize(chunk, size);
    }

    /** Files a chunk that came off the unsorted bin. */
    void sort(long chunk, long size) {
        int index = index(size);
        long bin = bin(index);
        long successor = isSmall(size) ? forward(bin) : placeLarge(chunk, size | PREVIOUS_IN_USE, bin);
        long predecessor = isSmall(size) ? bin : back(successor);
        chunks.store(mapWord(index), chunks.load(mapWord(index)) | (1L << index));
        join(predecessor, chunk);
        join(chunk, successor);
    }

    /** Enters a chunk in the list of sizes, and returns the chunk that it goes in front of. */
    private long placeLarge(long chunk, long head, long bin) {
        long successor = forward(bin);
        if (successor == bin) {
            joinSizes(chunk, chunk);
            return bin;
        }
        if (below(head, chunks.head(back(bin)))) {
            joinSizes(larger(successor), chunk);
            joinSizes(chunk, successor);
            return bin;
        }
        for (int links = 0; below(head, chunks.head(successor)); links++) {
            chunks.checkProgress(links);
            successor = smaller(successor);
        }
        if (head == chunks.head(successor)) {
            successor = forward(successor);
        } else {
            chunks.check(
                    smaller(larger(successor)) == successor,
                    "malloc(): largebin double linked list corrupted (nextsize)");
            joinSizes(larger(successor), chunk);
            joinSizes(chunk, successor);
        }
        chunks.check(forward(back(successor)) == successor, "malloc(): largebin double linked list corrupted (bk)");
        return successor;
    }

    /** The smallest chunk that is big enough in the large bin of this size, or NULL. */
    long bestFit(long size) {
        long bin = bin(index(size));
        long largest = forward(bin);
        if (largest == bin || below(chunks.head(largest), size)) {
            return 0;
        }
        long victim = larger(largest);
        for (int links = 0; below(chunks.size(victim), size); links++) {
            chunks.checkProgress(links);
            victim = larger(victim);
        }
        boolean hasTwin = victim != back(bin) && chunks.head(victim) == chunks.head(forward(victim));
        return hasTwin ? forward(victim) : victim;
    }

    /** The last chunk of the first bin for larger sizes that has one, or NULL. */
    long nextLarger(long size) {
        int index = index(size) + 1;
        while (index < COUNT) {
            long word = chunks.load(mapWord(index));
            if (word >>> index == 0) {
                index = (index | 63) + 1;
                continue;
            }
            index += Long.numberOfTrailingZeros(word >>> index);
            long victim = back(bin(index));
            if (victim != bin(index)) {
                return victim;
            }
            chunks.store(mapWord(index), word & ~(1L << index));
        }
        return 0;
    }

    /** {@code unlink_chunk}. */
    void unlink(long chunk) {
        long size = chunks.size(chunk);
        chunks.check(size == chunks.load(chunk + size + PREVIOUS_SIZE), "corrupted size vs. prev_size");
        long next = forward(chunk);
        long previous = back(chunk);
        chunks.check(back(next) == chunk && forward(previous) == chunk, "corrupted double-linked list");
        join(previous, next);
        if (isSmall(size) || smaller(chunk) == 0) {
            return;
        }
        chunks.check(
                larger(smaller(chunk)) == chunk && smaller(larger(chunk)) == chunk,
                "corrupted double-linked list (not small)");
        if (isBin(next) || smaller(next) != 0) {
            joinSizes(larger(chunk), smaller(chunk));
        } else if (smaller(chunk) == chunk) {
            joinSizes(next, next);
        } else {
            joinSizes(next, smaller(chunk));
            joinSizes(larger(chunk), next);
        }
    }

    private static int index(long size) {
        if (isSmall(size)) {
            return (int) (size >>> 4);
        }
        if (size >>> 6 <= 48) {
            return 48 + (int) (size >>> 6);
        }
        if (size >>> 9 <= 20) {
            return 91 + (int) (size >>> 9);
        }
        if (size >>> 12 <= 10) {
            return 110 + (int) (size >>> 12);
        }
        if (size >>> 15 <= 4) {
            return 119 + (int) (size >>> 15);
        }
        return 124 + (int) Math.min(size >>> 18, 2);
    }

    private long mapWord(int index) {
        return map + (index >> 6) * 8L;
    }

    private long bin(int index) {
        return map + index * 16L;
    }

    private boolean isBin(long chunk) {
        return below(chunk - map, COUNT * 16L);
    }

    private long forward(long chunk) {
        return link(chunk, FORWARD);
    }

    private long back(long chunk) {
        return link(chunk, BACK);
    }

    /** A bin that was never written is empty, which saves every run from setting up all of them. */
    private long link(long chunk, long field) {
        long target = chunks.load(chunk + field);
        return target == 0 && isBin(chunk) ? chunk : target;
    }

    private void join(long first, long second) {
        chunks.store(second + BACK, first);
        chunks.store(first + FORWARD, second);
    }

    private long smaller(long chunk) {
        return chunks.load(chunk + FORWARD_SIZE);
    }

    private long larger(long chunk) {
        return chunks.load(chunk + BACK_SIZE);
    }

    private void joinSizes(long first, long second) {
        chunks.store(second + BACK_SIZE, first);
        chunks.store(first + FORWARD_SIZE, second);
    }
}
