package epsim.core.internal.state;

/** A thread's latest accesses, from which its loops tell whether a lap did nothing. It is a ring. */
public final class AccessLog {
    private static final int INITIAL_CAPACITY = 1 << 12;
    private static final int MAX_CAPACITY = 1 << 24;

    /** Twice the location, plus one for a write. A negative location is the complement of a lock's index. */
    private int[] locations = new int[INITIAL_CAPACITY];

    private long[] before = new long[INITIAL_CAPACITY];
    /** Only for writes. */
    private long[] after = new long[INITIAL_CAPACITY];

    private int mask;
    private long validFrom;

    /** The number of entries ever made. */
    public long end;

    /** A hash of the thread's net effect. If it is as it was, its writes and locks since have cancelled out. */
    public long effect;

    void reset() {
        mask = INITIAL_CAPACITY - 1;
        validFrom = 0;
        end = 0;
        effect = 0;
    }

    /** Notes that accesses went unlogged, so that no earlier entry counts. */
    public void markGap() {
        validFrom = ++end;
    }

    void read(int location, long value) {
        append(location << 1, value);
    }

    void wrote(int location, long old, long value) {
        after[(int) end & mask] = value;
        append((location << 1) | 1, old);
        effect += (value - old) * weight(location);
    }

    void locked(int lock, int direction) {
        append(~lock << 1, 0);
        effect += direction * weight(~lock);
    }

    void change(long amount) {
        effect += amount;
    }

    /** Whether the entries since {@code start} are all still here. If not, there will be room for as many next time. */
    public boolean reaches(long start) {
        if (end - start > mask && mask + 1 < MAX_CAPACITY) {
            int capacity = (int) Math.min(MAX_CAPACITY, Long.highestOneBit(end - start) * 2);
            if (capacity > locations.length) {
                locations = new int[capacity];
                before = new long[capacity];
                after = new long[capacity];
            }
            mask = capacity - 1;
            validFrom = end;
        }
        return start >= validFrom && end - start <= mask;
    }

    public int location(long entry) {
        return locations[(int) entry & mask] >> 1;
    }

    public long before(long entry) {
        return before[(int) entry & mask];
    }

    public long after(long entry) {
        int slot = (int) entry & mask;
        return (locations[slot] & 1) != 0 ? after[slot] : before[slot];
    }

    private void append(int access, long old) {
        int slot = (int) end++ & mask;
        locations[slot] = access;
        before[slot] = old;
    }

    private static long weight(int location) {
        long product = (location + 1L) * Mix.GOLDEN;
        return ((product ^ (product >>> 29)) * Mix.GOLDEN) | 1;
    }
}
