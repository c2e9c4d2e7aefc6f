package epsim.core.internal.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Never reuses memory and leaves a gap around each block, so the first bad access is caught. Each thread has an address
 * range of its own, so that where a block lies does not depend on the schedule.
 */
final class AsanAllocator implements Allocator {
    static final long REDZONE = 1 << 16;
    private static final long BASE = 0x6000_0000_0000L;
    private static final int RANGE_BITS = 40;

    private final Run run;
    private final MemoryErrors errors;
    private final long base;
    private int[] usedLocations = new int[0];

    AsanAllocator(Run run, MemoryErrors errors) {
        this(run, errors, BASE);
    }

    AsanAllocator(Run run, MemoryErrors errors, long base) {
        this.run = run;
        this.errors = errors;
        this.base = base;
    }

    @Override
    public long allocate(long size, boolean zeroed, String name) {
        int range = run.scheduler.actor() instanceof Task task ? task.index + 1 : 0;
        long start = base + ((long) range << RANGE_BITS);
        if (range >= usedLocations.length) {
            usedLocations = Arrays.copyOf(usedLocations, range + 4);
        }
        if (usedLocations[range] == 0) {
            usedLocations[range] = run.store.create(Mix.of(-3, start), 0);
        }
        long footprint = ((size + 63) & ~63L) + 2 * REDZONE;
        return start + run.store.add(usedLocations[range], footprint) - footprint + REDZONE;
    }

    @Override
    public void free(long address, @Nullable Block block) {
        if (block == null || block.isGlobal) {
            throw errors.invalidFree(address);
        }
        if (block.state != Block.State.LIVE) {
            throw errors.doubleFree(block);
        }
        if (run.observer != null) {
            // Nobody can read it again, so an exhaustive search need not tell states apart by what was in it.
            run.workspace.words.forEachTouched(block.start, block.end, location -> run.store.write(location, 0));
        }
    }

    @Override
    public void badAccess(BadAccess access) {
        throw errors.caught(access);
    }
}
