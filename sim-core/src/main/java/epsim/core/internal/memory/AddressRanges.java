package epsim.core.internal.memory;

import static com.google.common.base.Preconditions.checkState;

import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.Arrays;
import java.util.function.IntSupplier;

/**
 * Hands out addresses that are never used twice. Each thread takes them from a range of its own, so that where a block
 * lies does not depend on the schedule. The first threads have fixed ranges. A later thread, or one that has used its
 * range up, gets the next of the spare ranges, which lie above all the others.
 */
final class AddressRanges {
    /** The fixed ranges of globals end below glibc's arena, and those of blocks lie above it. */
    static final long GLOBALS = 0x1000_0000_0000L;

    static final long ASAN_BLOCKS = 0x6000_0000_0000L;
    static final long GLIBC_MAPPINGS = 0x7e00_0000_0000L;

    private static final long RANGE_BYTES = 1L << 40;
    private static final int FIXED_RANGES = 64;

    /** Each base has its own spare ranges, which begin at this multiple of it. */
    private static final long SPARE_FACTOR = 1 << 16;

    private static final long SPARE_RANGES = 1 << 17;

    private final Store store;
    private final IntSupplier currentOwner;
    private final long base;

    /** By owner: the location of its next free address, or 0. */
    private int[] nextLocations = new int[0];

    private int sparesTakenLocation = -1;

    /** {@code currentOwner} gives 0 for the devices, and a number from 1 for each thread. */
    AddressRanges(Store store, IntSupplier currentOwner, long base) {
        this.store = store;
        this.currentOwner = currentOwner;
        this.base = base;
    }

    /** The start of this many fresh bytes. */
    long take(long bytes) {
        int owner = currentOwner.getAsInt();
        if (owner >= nextLocations.length) {
            nextLocations = Arrays.copyOf(nextLocations, owner * 2 + 4);
        }
        if (nextLocations[owner] == 0) {
            nextLocations[owner] = store.createInHeap(Mix.of(Mix.of(-3, base), owner));
        }
        long start = store.read(nextLocations[owner]);
        if (start == 0 && owner < FIXED_RANGES) {
            start = base + owner * RANGE_BYTES;
        } else if (start == 0 || start % RANGE_BYTES + bytes >= RANGE_BYTES) {
            start = spareRange();
        }
        store.write(nextLocations[owner], start + bytes);
        return start;
    }

    private long spareRange() {
        if (sparesTakenLocation < 0) {
            sparesTakenLocation = store.create(Mix.of(-4, base), 0);
        }
        long taken = store.add(sparesTakenLocation, 1);
        checkState(taken < SPARE_RANGES, "the run has used up the simulated address space");
        return base * SPARE_FACTOR + taken * RANGE_BYTES;
    }
}
