package epsim.core.internal.engine;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the location of each heap word that a run has touched. It is an open hash table, reused from run to run. */
final class Words {
    private final Store store;

    /** A location plus one, or 0. */
    private int[] table = new int[1 << 8];

    /** The table's occupied indexes, in order of first touch. */
    private int[] occupied = new int[1 << 7];

    private int count;

    /** By location: the region that the word lay in when it was last looked at. */
    @Nullable
    Region[] regions = new Region[1 << 8];

    Words(Store store) {
        this.store = store;
    }

    void reset() {
        for (int i = 0; i < count; i++) {
            regions[table[occupied[i]] - 1] = null;
            table[occupied[i]] = 0;
        }
        count = 0;
    }

    /** The location of the word that holds this address. */
    int locate(long address) {
        long word = address & ~7L;
        int index = indexOf(word);
        return table[index] != 0 ? table[index] - 1 : insert(index, word);
    }

    /** As {@link #locate}, but -1 for a word that has never been touched. */
    int find(long address) {
        return table[indexOf(address & ~7L)] - 1;
    }

    /** The word's value, without the run noticing. */
    long peek(long address) {
        int location = find(address);
        return location < 0 ? 0 : store.values[location];
    }

    /** Visits the locations of the words in a range that have been touched. */
    void forEachTouched(long start, long end, IntConsumer visitor) {
        if ((end - start) / 8 < count) {
            for (long word = start & ~7L; word < end; word += 8) {
                int location = find(word);
                if (location >= 0) {
                    visitor.accept(location);
                }
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            int location = table[occupied[i]] - 1;
            if (store.ids[location] + 8 > start && store.ids[location] < end) {
                visitor.accept(location);
            }
        }
    }

    private int indexOf(long word) {
        int mask = table.length - 1;
        int index = (int) ((word * Mix.GOLDEN) >>> 40) & mask;
        while (table[index] != 0 && store.ids[table[index] - 1] != word) {
            index = (index + 1) & mask;
        }
        return index;
    }

    private int insert(int index, long word) {
        int location = store.create(word, 0);
        if (location >= regions.length) {
            regions = Arrays.copyOf(regions, store.values.length);
        }
        table[index] = location + 1;
        occupied[count++] = index;
        if (count * 4 >= table.length) {
            grow();
        }
        return location;
    }

    private void grow() {
        int[] old = table;
        table = new int[old.length * 2];
        occupied = Arrays.copyOf(occupied, old.length);
        for (int i = 0; i < count; i++) {
            int entry = old[occupied[i]];
            occupied[i] = indexOf(store.ids[entry - 1]);
            table[occupied[i]] = entry;
        }
    }
}
