package epsim.core.internal.prove;

import java.util.Arrays;

/** Gathers numbers with many repeats, and gives them back sorted and distinct. */
final class LongSet {
    private static final long[] NONE = {};

    private long[] members = new long[16];
    private int count;

    void add(long value) {
        if (count > 0 && members[count - 1] == value) {
            return;
        }
        if (count == members.length) {
            compact();
            members = count * 2 > members.length ? Arrays.copyOf(members, members.length * 2) : members;
        }
        members[count++] = value;
    }

    /** Also empties the set. */
    long[] drain() {
        compact();
        long[] sorted = count == 0 ? NONE : Arrays.copyOf(members, count);
        count = 0;
        return sorted;
    }

    private void compact() {
        Arrays.sort(members, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (distinct == 0 || members[distinct - 1] != members[i]) {
                members[distinct++] = members[i];
            }
        }
        count = distinct;
    }
}
