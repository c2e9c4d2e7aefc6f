package epsim.core.internal.memory;

import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Never reuses memory and leaves a gap around each block, so the first bad access is caught. Each thread has an address
 * range of its own, so that where a block lies does not depend on the schedule.
 */
final class AsanAllocator implements Allocator {
    static final long REDZONE = 1 << 16;

    private static final int RANGE_BITS = 40;

    private final Store store;
    private final WordTable words;
    private final IntSupplier currentRange;
    private final MemoryErrors errors;
    private final long base;
    private int[] usedLocations = new int[0];

    AsanAllocator(Store store, WordTable words, MemoryErrors errors, IntSupplier currentRange, long base) {
        this.store = store;
        this.words = words;
        this.currentRange = currentRange;
        this.errors = errors;
        this.base = base;
    }

    @Override
    public long allocate(long size, boolean zeroed, String name) {
        int range = currentRange.getAsInt();
        long start = base + ((long) range << RANGE_BITS);
        if (range >= usedLocations.length) {
            usedLocations = Arrays.copyOf(usedLocations, range + 4);
        }
        if (usedLocations[range] == 0) {
            usedLocations[range] = store.create(Mix.of(-3, start), 0);
        }
        long footprint = ((size + 63) & ~63L) + 2 * REDZONE;
        return start + store.add(usedLocations[range], footprint) - footprint + REDZONE;
    }

    @Override
    public void free(long address, @Nullable Block block) {
        if (block == null || block.isGlobal) {
            throw errors.invalidFree(address);
        }
        if (block.state != Block.State.LIVE) {
            throw errors.doubleFree(block);
        }
        if (store.listener().comparesStates()) {
            // Nobody can read it again, so an exhaustive search need not tell states apart by what was in it.
            words.forEachTouched(block.start, block.end, location -> store.write(location, 0));
        }
    }

    @Override
    public void badAccess(BadAccess access) {
        throw errors.caught(access);
    }
}
