package epsim.core.internal.memory;

import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the location of each heap word that a run has touched. An open hash table leads to small pages, so that the
 * fields of one struct share a look-up's cache lines. It is reused from run to run.
 */
public final class WordTable {
    private static final int WORDS_PER_PAGE = 16;
    private static final long PAGE_BYTES = WORDS_PER_PAGE * 8L;

    final RecentWords recent = new RecentWords();
    private final Store store;

    /** The address of a page plus one, or 0. */
    private long[] keys = new long[1 << 7];

    /** Beside each key, where its page begins in {@link #locations}. */
    private int[] pageStarts = new int[keys.length];

    /** By page, in order of first touch: its index in the table. */
    private int[] pages = new int[keys.length / 4];

    /** For each word of each page, its location plus one, or 0. */
    private int[] locations = new int[pages.length * WORDS_PER_PAGE];

    private int pageCount;
    private int highestLocation;

    /** By location: the region that the word lay in when it was last looked at. */
    @Nullable
    Region[] regions = new Region[1 << 8];

    private final Map<Long, Object> attachments = new HashMap<>();

    /** By location: what was last found attached to the word's first byte, which spares a look-up with a boxed key. */
    private @Nullable Object[] attachedAt = new Object[regions.length];

    public WordTable(Store store) {
        this.store = store;
    }

    public void reset() {
        for (int page = 0; page < pageCount; page++) {
            keys[pages[page]] = 0;
        }
        Arrays.fill(locations, 0, pageCount * WORDS_PER_PAGE, 0);
        Arrays.fill(regions, 0, highestLocation + 1, null);
        Arrays.fill(attachedAt, 0, highestLocation + 1, null);
        attachments.clear();
        recent.reset();
        pageCount = 0;
        highestLocation = 0;
    }

    /** The location of the word that holds this address. */
    int locate(long address) {
        int index = indexOf(keyOf(address));
        if (keys[index] == 0) {
            index = addPage(keyOf(address));
        }
        int place = pageStarts[index] + placeOf(address);
        if (locations[place] == 0) {
            locations[place] = newLocation(address) + 1;
        }
        return locations[place] - 1;
    }

    /** As {@link #locate}, but -1 for a word that has never been touched. */
    int find(long address) {
        int entry = RecentWords.entryOf(address);
        if (recent.region(entry, address) != null) {
            return recent.location(entry);
        }
        int index = indexOf(keyOf(address));
        return keys[index] == 0 ? -1 : locations[pageStarts[index] + placeOf(address)] - 1;
    }

    /** The word's value, without the run noticing. */
    long peek(long address) {
        int location = find(address);
        return location < 0 ? 0 : store.peek(location);
    }

    void attach(long address, Object object) {
        attachments.put(address, object);
        int location = find(address);
        if (location >= 0) {
            attachedAt[location] = (address & 7) == 0 ? object : null;
        }
    }

    /** {@code location} is that of the address, or negative if it is not known. */
    @Nullable
    Object attached(long address, int location) {
        if (location < 0 || (address & 7) != 0) {
            return attachments.get(address);
        }
        if (attachedAt[location] == null) {
            attachedAt[location] = attachments.get(address);
        }
        return attachedAt[location];
    }

    /** Visits the locations of the words in a range that have been touched. */
    void forEachTouched(long start, long end, IntConsumer visitor) {
        if ((end - start) / PAGE_BYTES < pageCount) {
            for (long key = keyOf(start); key <= end; key += PAGE_BYTES) {
                visit(indexOf(key), start, end, visitor);
            }
        } else {
            for (int page = 0; page < pageCount; page++) {
                visit(pages[page], start, end, visitor);
            }
        }
    }

    private void visit(int index, long start, long end, IntConsumer visitor) {
        long page = keys[index] - 1;
        if (keys[index] != 0 && page < end && page + PAGE_BYTES > start) {
            int last = placeOf(Math.min(end, page + PAGE_BYTES) - 1);
            for (int place = placeOf(Math.max(start, page)); place <= last; place++) {
                if (locations[pageStarts[index] + place] != 0) {
                    visitor.accept(locations[pageStarts[index] + place] - 1);
                }
            }
        }
    }

    private static long keyOf(long address) {
        return (address & -PAGE_BYTES) + 1;
    }

    private static int placeOf(long address) {
        return (int) (address >>> 3) & (WORDS_PER_PAGE - 1);
    }

    private int indexOf(long key) {
        int mask = keys.length - 1;
        int index = (int) ((key * Mix.GOLDEN) >>> Long.numberOfLeadingZeros(mask));
        while (keys[index] != key && keys[index] != 0) {
            index = (index + 1) & mask;
        }
        return index;
    }

    private int newLocation(long address) {
        highestLocation = store.createInHeap(address & ~7L);
        if (highestLocation >= regions.length) {
            regions = Arrays.copyOf(regions, highestLocation * 2);
            attachedAt = Arrays.copyOf(attachedAt, regions.length);
        }
        return highestLocation;
    }

    /** Returns its index in the table. */
    private int addPage(long key) {
        if (pageCount == pages.length) {
            grow();
        }
        enter(pageCount, key);
        return pages[pageCount++];
    }

    private void enter(int page, long key) {
        int index = indexOf(key);
        keys[index] = key;
        pageStarts[index] = page * WORDS_PER_PAGE;
        pages[page] = index;
    }

    private void grow() {
        long[] oldKeys = keys;
        keys = new long[oldKeys.length * 2];
        pageStarts = new int[keys.length];
        pages = Arrays.copyOf(pages, pages.length * 2);
        locations = Arrays.copyOf(locations, locations.length * 2);
        for (int page = 0; page < pageCount; page++) {
            enter(page, oldKeys[pages[page]]);
        }
    }
}
