package epsim.core.internal.memory;

import epsim.core.internal.state.Mix;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cache of the words that were checked last. Most accesses go to one of them, and then need neither the
 * {@link WordTable} nor a check of their bounds. Each word has one entry that it can be in.
 */
final class RecentWords {
    private static final int ENTRY_BITS = 10;
    private static final int ENTRIES = 1 << ENTRY_BITS;

    /** The address of the word's last byte. */
    private final long[] lastBytes = new long[ENTRIES];

    private final int[] locations = new int[ENTRIES];
    /** The region that holds all of the word. Null in an empty entry. */
    private final @Nullable Region[] regions = new Region[ENTRIES];

    private boolean isEmpty = true;

    void reset() {
        if (!isEmpty) {
            Arrays.fill(regions, null);
            isEmpty = true;
        }
    }

    /** Neighbouring words get neighbouring entries, so that the fields of a struct share cache lines. */
    static int entryOf(long address) {
        return (int) ((((address >>> 8) * Mix.GOLDEN) >>> (Long.SIZE - ENTRY_BITS)) + (address >>> 3)) & (ENTRIES - 1);
    }

    /** The region of the word at this address, if the entry has that word. */
    @Nullable
    Region region(int entry, long address) {
        return lastBytes[entry] == (address | 7) ? regions[entry] : null;
    }

    int location(int entry) {
        return locations[entry];
    }

    /** Notes which region the word at this address was found in, if any. */
    void put(long address, int location, @Nullable Region region) {
        int entry = entryOf(address);
        lastBytes[entry] = address | 7;
        locations[entry] = location;
        regions[entry] = region != null && (address | 7) < region.end ? region : null;
        isEmpty = false;
    }
}
