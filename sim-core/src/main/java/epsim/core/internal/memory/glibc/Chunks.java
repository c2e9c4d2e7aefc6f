package epsim.core.internal.memory.glibc;

/** The layout of a chunk. A chunk starts two words before the pointer that {@code malloc} returns. */
record Chunks(RawMemory memory) {
    static final long PREVIOUS_SIZE = 0;
    static final long SIZE = 8;
    static final long HEADER = 16;
    static final long FORWARD = 16;
    static final long BACK = 24;
    static final long FORWARD_SIZE = 32;
    static final long BACK_SIZE = 40;

    static final long PREVIOUS_IN_USE = 1;
    static final long MAPPED = 2;
    static final long OTHER_ARENA = 4;
    static final long FLAGS = 7;

    static final long MINIMUM = 32;
    static final long PAGE = 4096;

    private static final int LONGEST_WALK = 1 << 20;

    /** A block may use the first word of the next chunk, so its header costs one word only. */
    static long sizeFor(long request) {
        return Math.max(MINIMUM, (request + 8 + 15) & ~15L);
    }

    static boolean isAligned(long address) {
        return (address & 15) == 0;
    }

    /** Sizes are unsigned, and a damaged one is often huge. */
    static boolean below(long left, long right) {
        return Long.compareUnsigned(left, right) < 0;
    }

    /** Safe-linking: a singly linked pointer is stored mixed with its own page number. It is its own inverse. */
    static long mangle(long position, long pointer) {
        return (position >>> 12) ^ pointer;
    }

    /** Reads a word at any address, because a damaged link or size need not be aligned. */
    long load(long address) {
        int shift = (int) (address & 7) * 8;
        if (shift == 0) {
            return memory.load(address);
        }
        long low = address & ~7L;
        return (memory.load(low) >>> shift) | (memory.load(low + 8) << (64 - shift));
    }

    void store(long address, long value) {
        int shift = (int) (address & 7) * 8;
        if (shift == 0) {
            memory.store(address, value);
            return;
        }
        long low = address & ~7L;
        long mask = -1L << shift;
        memory.store(low, (memory.load(low) & ~mask) | (value << shift));
        memory.store(low + 8, (memory.load(low + 8) & mask) | (value >>> (64 - shift)));
    }

    /** The size with its flags. */
    long head(long chunk) {
        return load(chunk + SIZE);
    }

    long size(long chunk) {
        return head(chunk) & ~FLAGS;
    }

    boolean previousInUse(long chunk) {
        return (head(chunk) & PREVIOUS_IN_USE) != 0;
    }

    void setHead(long chunk, long size) {
        store(chunk + SIZE, size | PREVIOUS_IN_USE);
    }

    /** Writes a free chunk's size at both of its ends. */
    void setFreeSize(long chunk, long size) {
        setHead(chunk, size);
        store(chunk + size + PREVIOUS_SIZE, size);
    }

    void markInUse(long chunk, long size) {
        store(chunk + size + SIZE, head(chunk + size) | PREVIOUS_IN_USE);
    }

    void check(boolean sound, String glibcMessage) {
        if (!sound) {
            throw memory.abort(glibcMessage);
        }
    }

    /** Where glibc would follow a damaged, circular list for ever, the run must still end. */
    void checkProgress(int links) {
        check(links < LONGEST_WALK, "the allocator walks a corrupted free list without end");
    }
}
